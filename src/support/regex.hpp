#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace tfidf {

/// A compiled PCRE2 pattern with Unicode classes, in which `^` and `$` match at each line. It
/// also accepts Python's spellings, such as `(?u)` and `\u00e9`.
/// Copies share the compiled code, and any number of threads may use it, each with a `Matcher`.
class Regex {
 public:
  /// `option` names where the pattern came from, for messages. Throws `UsageError`.
  Regex(const std::string& pattern, std::string_view option);

  std::size_t capture_count() const;

 private:
  friend class Matcher;
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

/// The version of PCRE2 that is in use, such as "10.42".
std::string pcre2_version();

/// The state that one thread needs to search with a `Regex`.
class Matcher {
 public:
  explicit Matcher(Regex regex);
  Matcher(Matcher&& other) noexcept;
  Matcher& operator=(Matcher&& other) noexcept;
  ~Matcher();

  /// Finds the first match at or after byte `from`, which must start a character. Matches that
  /// start after byte `last_start` are not sought. `text` must be valid UTF-8 and padded. Throws
  /// `Error` when the pattern exceeds the match limit; the caller adds the file and line to the
  /// message.
  bool find(std::string_view text, std::size_t from = 0, std::size_t last_start = SIZE_MAX);

  /// Finds the match after the last one, as Python's `findall` does: after an empty match, one that
  /// is not empty may start at the same place.
  bool find_next();

  /// The last match, as a view into the searched text.
  std::string_view match() const { return *capture(0); }

  /// Returns a capture group of the last match, numbered from 1, or nothing if the group did not
  /// take part in the match.
  std::optional<std::string_view> capture(std::size_t group) const;

  std::size_t capture_count() const { return regex_.capture_count(); }

 private:
  struct State;
  bool search(std::size_t from, std::size_t last_start, std::uint32_t flags);

  Regex regex_;
  std::unique_ptr<State> state_;
  std::string_view text_;
};

}  // namespace tfidf
