#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tfidf {

/// A masked line, divided into its constant words and the separators between them. Lines with the
/// same `words` are of the same kind, whatever stands in the separators: variables, punctuation,
/// units, and words that only repeat those before them.
struct LineTemplate {
  std::string words;       ///< a zero byte follows each
  std::string separators;  ///< the same; there is one before each word, and one after the last

  static LineTemplate of(std::string_view masked_line);

  /// Takes the separators of another template with the same words, and puts a variable wherever
  /// they differ from these. The order of several such calls makes no difference.
  void widen_separators(std::string_view other_separators);

  /// Turns words into variables. `places` are their indices, in rising order.
  void make_variables(std::span<const std::size_t> places);

  /// The template: words and separators in turn, with `<*>` for each variable.
  std::string spell() const;
};

/// The parts of `LineTemplate::words` or `LineTemplate::separators`.
std::vector<std::string_view> template_parts(std::string_view joined);

std::uint64_t hash_words(std::string_view words);

}  // namespace tfidf
