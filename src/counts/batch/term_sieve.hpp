#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "counts/batch/batch_counter.hpp"

namespace tfidf {

/// Stands between an analyzer and a counter, for a job that needs only a few *sought* terms and the
/// lengths of the documents that hold them. Such a document's other terms are all counted as one
/// term. Any other document gets no cells, which costs far less than counting it.
class TermSieve final : public TermSink {
 public:
  /// The arguments outlive the sieve, which applies `rules` in place of the counter. `memory` is
  /// for remembering what they make of each word.
  TermSieve(const Dictionary& sought, WordRules& rules, BatchCounter& counter, std::size_t memory);

  void add(std::span<const std::string_view> terms) override;
  void add_runs(const TermRuns& terms) override;

  /// Call it before the counter ends each document. Returns whether the document holds a sought
  /// term.
  bool end_document() {
    const std::uint64_t length = std::exchange(length_, 0);
    if (found_ == 0) {
      uncounted_ += length;
      return false;
    }
    count_others(length - std::exchange(found_, 0));
    return true;
  }

  /// The summed lengths of the documents that got no cells, since the last call.
  std::uint64_t take_uncounted() { return std::exchange(uncounted_, 0); }

 private:
  struct KnownWord {
    Key word;
    std::uint32_t term;  ///< its id in `sought_`, or one of the next two values
  };
  static constexpr std::uint32_t other_term = UINT32_MAX - 1;
  static constexpr std::uint32_t no_term = UINT32_MAX;

  template <class Terms>
  void sift(const Terms& terms);
  template <class Words>
  void sift_after_rules(const Words& words);
  void count_if_sought(std::string_view term);
  void count_others(std::uint64_t count);

  const Dictionary& sought_;
  WordRules& rules_;
  BatchCounter& counter_;

  /// A quick test that most other terms fail. Each sought term sets one bit, which its length
  /// chooses, in the entry that its first and last byte choose.
  std::array<std::uint32_t, 256> sizes_by_ends_{};

  /// What the rules made of the latest short word with each hash. It stays small enough for the
  /// cache, and frequent words are mostly in it. Empty without rules.
  std::vector<KnownWord> known_;
  int known_shift_ = 0;
  std::array<std::string_view, WordRule::most_words> unknown_words_;

  std::uint64_t length_ = 0;  ///< of the open document
  std::uint64_t found_ = 0;   ///< how many of its terms are sought
  std::uint64_t uncounted_ = 0;
};

}  // namespace tfidf
