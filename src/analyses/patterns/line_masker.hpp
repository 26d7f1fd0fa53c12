// *Masking* puts a *variable* in place of each token that looks like a value: a number, an id, a
// time, a path or a host name. It is the only work that is done for every line. The later steps see
// only the distinct masked lines, of which a log has few.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "options/term_settings.hpp"
#include "support/regex.hpp"
#include "text/tokenizers/patterns.hpp"

namespace tfidf {

// Control characters in the text count as white space, which leaves these free for marks.
inline constexpr char variable_mark = '\1';
inline constexpr char kept_mark = '\2';  ///< stands before and after a match of --keep-pattern

/// In bytes. The rest of a longer line becomes one variable, which bounds the later work on it.
inline constexpr std::size_t longest_masked_line = 4096;

/// The compiled --ignore-pattern and --keep-pattern. Thread-safe.
struct MaskRules {
  explicit MaskRules(const TermSettings& settings);

  std::vector<Regex> ignored;
  std::vector<Regex> kept;
};

/// Makes masked lines on one thread.
class LineMasker {
 public:
  explicit LineMasker(const MaskRules& rules);

  /// Begins a masked line, to which the next calls add. All text is valid UTF-8.
  void start();

  /// `text` is padded. Returns the first digit of an HTTP status that it names, or 0.
  int add(std::string_view text);

  /// Adds one word that never becomes a variable.
  void add_kept(std::string_view word);
  void add_value(std::string_view value);
  void add_punctuation(std::string_view marks);

  /// Adds only the matches of --keep-pattern in a text.
  void add_kept_matches(std::string_view text);

  /// The part of `part` that lies before any match of --ignore-pattern in `text`, which holds it.
  std::string_view before_ignored(std::string_view part, std::string_view text);

  /// The masked line and then `suffix`, of at most `padding` bytes. The result is padded, and lasts
  /// until the next `start`.
  std::string_view finish(std::string_view suffix = {});

  /// What each variable stands for, as views of the text that was added.
  std::span<const std::string_view> values() const { return {values_.data(), value_count_}; }

  /// Whether texts with other digits in the same places would have given the same masked line, with
  /// its values in the same places.
  bool ignored_digits() const { return !has_patterns_ && !has_read_digits_; }

 private:
  void add_unignored(std::string_view text, const char* from, const char* to);
  void add_text(const char* from, const char* to);
  void add_variable(std::string_view value);

  MatchMerger ignored_;
  MatchMerger kept_;
  bool has_patterns_;
  std::string buffer_;
  std::size_t size_ = 0;
  std::vector<std::string_view> values_;
  std::size_t value_count_ = 0;
  int status_class_ = 0;
  /// Values with no word or bracket between them make one variable. This is where the last variable
  /// ends in `buffer_` while the next value would still join it, and otherwise 0.
  std::size_t open_variable_ = 0;
  bool full_ = false;
  bool has_read_digits_ = false;
};

/// Whether a byte of a masked line can be part of a word.
bool is_word_byte(char byte);

/// The next word of a masked line at or after `from`, with its marks if it was kept. It is empty if
/// there is none.
std::string_view next_word(std::string_view masked_line, std::size_t from);

}  // namespace tfidf
