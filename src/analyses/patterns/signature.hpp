// A line's *signature* is the line with a *hole* in place of everything that is a value by its
// looks alone: numbers, ids, times, paths and host names. It is all that is done for each line, and
// a log has few distinct ones.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "options/term_settings.hpp"
#include "support/regex.hpp"
#include "text/tokenizers/patterns.hpp"

namespace tfidf {

// Control characters in the text count as white space, which leaves these free for marks.
inline constexpr char hole_mark = '\1';
inline constexpr char kept_mark = '\2';  ///< stands before and after a match of --keep-pattern

/// The rest of a longer line is one hole, so that the work on a signature is bounded.
inline constexpr std::size_t longest_signature = 4096;

/// The compiled --ignore-pattern and --keep-pattern. Thread-safe.
struct SignatureRules {
  explicit SignatureRules(const TermSettings& settings);

  std::vector<Regex> ignored;
  std::vector<Regex> kept;
};

/// Makes signatures on one thread.
class SignatureMaker {
 public:
  explicit SignatureMaker(const SignatureRules& rules);

  /// `text` is valid UTF-8 and padded. So is the result, which lasts until the next call.
  std::string_view make(std::string_view text);

 private:
  void add_unignored(std::string_view text, const char* from, const char* to);
  void add_text(const char* from, const char* to);
  void add_kept(std::string_view match);
  void add_hole();

  MatchMerger ignored_;
  MatchMerger kept_;
  bool has_patterns_;
  std::string cleaned_;
  std::string buffer_;
  std::size_t size_ = 0;
  std::size_t open_hole_ = 0;  ///< the end of a hole that the next one would join, or 0
  bool full_ = false;
};

/// Whether a byte of a signature can be part of a word.
bool is_word_byte(char byte);

/// The next word of a signature at or after `from`, with its marks if it was kept. It is empty if
/// there is none.
std::string_view next_word(std::string_view signature, std::size_t from);

}  // namespace tfidf
