#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

namespace tfidf {

/// Finds the score that divides the best terms from the rest, by counting the terms with each
/// score. A heap of the best terms would grow with their number. The histogram stays small because
/// a score is a df or a total count: n distinct scores need at least n * n / 2 tokens of input.
class ScoreHistogram {
 public:
  /// The best terms are all those above `score`, and `ties` of those that equal it.
  struct Boundary {
    std::uint64_t score = 0;
    std::uint64_t ties = 0;
  };

  void add(std::uint64_t score) { ++terms_by_score_[score]; }

  /// Returns nothing if there are no more than `most` terms.
  std::optional<Boundary> boundary_of_best(std::uint64_t most) const {
    for (const auto& [score, terms] : terms_by_score_) {
      if (terms > most) return Boundary{score, most};
      most -= terms;
    }
    return std::nullopt;
  }

 private:
  std::map<std::uint64_t, std::uint64_t, std::greater<>> terms_by_score_;
};

}  // namespace tfidf
