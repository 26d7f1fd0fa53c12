#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tfidf {

/// A signature taken apart. Lines with the same `words` are of the same kind, whatever stands in
/// the gaps: holes, punctuation, units, and words that only repeat those before them.
struct Outline {
  std::string words;  ///< a zero byte follows each
  std::string gaps;   ///< the same; there is one before each word, and one after the last

  static Outline of(std::string_view signature);

  /// Makes the gaps fit those of another outline with the same words too. The order of several such
  /// calls makes no difference.
  void widen_gaps(std::string_view other_gaps);

  /// Turns words into holes. `places` are their indices, in rising order.
  void make_holes(std::span<const std::size_t> places);

  /// The template: words and gaps in turn, with `<*>` for each hole.
  std::string spell() const;
};

/// The parts of `Outline::words` or `Outline::gaps`.
std::vector<std::string_view> outline_parts(std::string_view joined);

std::uint64_t hash_words(std::string_view words);

}  // namespace tfidf
