#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "output/listings/severity.hpp"

namespace tfidf {

inline constexpr std::string_view variable_spelling = "<*>";

/// What keeps records apart whatever their words are.
struct RecordClass {
  Severity severity = Severity::none;
  std::uint8_t status_class = 0;  ///< the first digit of an HTTP status, or 0
  bool is_request = false;        ///< a line of an access log
  bool is_novel = false;          ///< `diff` has found that no kind of the old logs may take it

  bool operator==(const RecordClass&) const = default;
  std::uint32_t bits() const { return std::bit_cast<std::uint32_t>(*this); }
};

/// A masked line, divided into its constant words and the separators between them. Lines with the
/// same class and `words` are of the same kind, whatever stands in the separators: variables,
/// punctuation, units, and words that only repeat those before them.
struct LineTemplate {
  std::string words;       ///< a zero byte follows each
  std::string separators;  ///< the same; there is one before each word, and one after the last
  RecordClass record_class;

  static LineTemplate of(std::string_view masked_line, RecordClass record_class = {});

  /// Both of these ignore the separators.
  std::uint64_t hash() const;
  bool is_same_kind(const LineTemplate& other) const {
    return record_class == other.record_class && words == other.words;
  }

  /// Takes the separators of another template with the same words, and puts a variable wherever
  /// they differ from these. The order of several such calls makes no difference.
  void widen_separators(std::string_view other_separators);

  /// Turns words into variables. `places` are their indices, in rising order.
  void make_variables(std::span<const std::size_t> places);

  /// The text before each variable, and then that after the last.
  std::vector<std::string> constant_parts() const;

  /// The template: words and separators in turn, with `<*>` for each variable.
  std::string spell() const;
};

/// The parts of `LineTemplate::words` or `LineTemplate::separators`.
std::vector<std::string_view> template_parts(std::string_view joined);

/// A word of a template that is a variable in its kind.
struct AbsorbedWord {
  std::size_t place;  ///< the index of the kind's separator that took it
  std::string_view word;
};

/// Takes the `words` of two templates. Nothing unless the kind's are among the others, in order.
std::optional<std::vector<AbsorbedWord>> absorbed_words(std::string_view words,
                                                        std::string_view kind_words);

std::uint64_t hash_words(std::string_view words);

}  // namespace tfidf
