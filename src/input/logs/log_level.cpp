#include "input/logs/log_level.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "input/bytes/search.hpp"
#include "input/logs/ascii.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf {
namespace {

constexpr std::size_t longest_header = 256;

/// Up to eight letters in lower case as one number, so that words are compared in one step. Of a
/// longer word it has the last eight.
constexpr std::uint64_t packed_letters(std::string_view word) {
  std::uint64_t packed = 0;
  for (const char letter : word) packed = packed << 8 | static_cast<unsigned char>(letter | 0x20);
  return packed;
}

/// In the order of `LogLevel`. A space follows each word.
constexpr std::array<std::string_view, 5> words_of_levels{
    "trace trce trc debug dbug debu dbg verbose vrb fine finer finest ",
    "info inf information informational notice note log ", "warn warning wrn ",
    "error erro err eror severe fail ",
    "fatal fata ftl critical crit alert emerg emergency panic dpanic "};

/// A hash table with no collisions, because each word of each header is looked up.
class LevelWords {
 public:
  consteval LevelWords() {
    while (!place_all()) multiplier_ = multiplier_ * 0x5851'F42D'4C95'7F2D + 1;
  }

  /// The word is all letters, and `packed` is its `packed_letters`.
  std::optional<LogLevel> find(std::string_view word, std::uint64_t packed) const {
    const Slot& slot = slots_[slot_of(packed)];
    const bool is_found = slot.packed == packed && slot.word.size() == word.size() &&
                          !word.empty() &&
                          (word.size() <= 8 || equal_ignoring_ascii_case(word, slot.word));
    return is_found ? std::optional(slot.level) : std::nullopt;
  }

 private:
  struct Slot {
    std::uint64_t packed = 0;
    std::string_view word;
    LogLevel level = LogLevel::debug;
  };

  constexpr std::size_t slot_of(std::uint64_t packed) const { return packed * multiplier_ >> 56; }

  constexpr bool place_all() {
    slots_ = {};
    for (std::size_t level = 0; level < words_of_levels.size(); ++level) {
      for (std::string_view rest = words_of_levels[level]; !rest.empty();) {
        const std::string_view word = rest.substr(0, ascii::skip(rest, 0, ascii::is_letter));
        Slot& slot = slots_[slot_of(packed_letters(word))];
        if (slot.packed != 0) return false;
        slot = {packed_letters(word), word, static_cast<LogLevel>(level)};
        rest.remove_prefix(word.size() + 1);
      }
    }
    return true;
  }

  std::uint64_t multiplier_ = 0x9E37'79B9'7F4A'7C15;
  std::array<Slot, 256> slots_{};
};

constexpr LevelWords level_words;

std::optional<LogLevel> level_of_letter(char letter) {
  switch (letter) {
    case 'V':
    case 'D':
      return LogLevel::debug;
    case 'I':
      return LogLevel::info;
    case 'W':
      return LogLevel::warn;
    case 'E':
      return LogLevel::error;
    case 'F':
      return LogLevel::fatal;
    default:
      return std::nullopt;
  }
}

/// syslog counts down from 7 to 0, and pino up from 10 to 60.
std::optional<LogLevel> level_of_number(unsigned number) {
  using enum LogLevel;
  constexpr std::array of_syslog{fatal, fatal, fatal, error, warn, info, info, debug};
  constexpr std::array of_pino{debug, debug, info, warn, error, fatal};
  if (number < of_syslog.size()) return of_syslog[number];
  if (number >= 10 && number < 70) return of_pino[number / 10 - 1];
  return std::nullopt;
}

unsigned number_of_digits(std::string_view digits) {
  unsigned number = 0;
  for (const char digit : digits) number = 10 * number + static_cast<unsigned>(digit - '0');
  return number;
}

/// The level that opens a line as syslog's `<11>` or klog's `W0302`.
std::optional<LogLevel> leading_level_code(std::string_view line) {
  const std::size_t end = ascii::skip(line, 1, ascii::is_digit);
  const char next = ascii::byte_at(line, end);
  if (line.starts_with('<') && end > 1 && end <= 4 && next == '>') {
    return level_of_number(number_of_digits(line.substr(1, end - 1)) % 8);
  }
  return (end == 5 || end == 9) && next == ' ' ? level_of_letter(line[0]) : std::nullopt;
}

enum class HeaderByte : std::uint8_t { other, letter, blank, opening, closing, stop };

constexpr auto header_bytes = [] {
  std::array<HeaderByte, 256> kinds{};
  for (char byte = 'a'; byte <= 'z'; ++byte) {
    kinds[byte] = kinds[byte - 'a' + 'A'] = HeaderByte::letter;
  }
  kinds[' '] = kinds['\t'] = HeaderByte::blank;
  kinds['['] = HeaderByte::opening;
  kinds[']'] = HeaderByte::closing;
  kinds['"'] = kinds['{'] = HeaderByte::stop;
  return kinds;
}();

/// Reads a line word by word, until it meets a level or the words begin to read like a sentence.
class HeaderReader {
 public:
  explicit HeaderReader(std::string_view line) : line_(line) {}

  std::optional<LogLevel> find() {
    constexpr int most_parts = 14;
    int parts = 0;
    for (std::size_t at = 0; at < line_.size() && parts < most_parts;) {
      const HeaderByte kind = kind_at(at);
      if (kind == HeaderByte::letter) {
        const std::size_t start = word_start_ = at;
        std::uint64_t packed = 0;
        for (; at < line_.size() && kind_at(at) == HeaderByte::letter; ++at) {
          packed = packed << 8 | static_cast<unsigned char>(line_[at] | 0x20);
        }
        if (const auto level = level_at(start, at, packed)) return level;
        if (starts_message(start, at)) break;
      } else if (kind == HeaderByte::blank) {
        if (brackets_ == 0 && !ascii::is_blank(before(at))) {
          ++parts;
          after_tag_ = after_tag_ || (before(at) == ':' && has_letters_);
          has_letters_ = false;
        }
        ++at;
      } else {
        if (kind == HeaderByte::stop) break;
        if (kind == HeaderByte::opening) ++brackets_;
        if (kind == HeaderByte::closing && brackets_ > 0) --brackets_;
        after_word_ = false;
        // Most of a header is its time stamp.
        for (++at; at < line_.size() && kind_at(at) == HeaderByte::other;) ++at;
      }
    }
    return std::nullopt;
  }

  /// Of the last word that `find` read.
  std::size_t word_start() const { return word_start_; }

 private:
  HeaderByte kind_at(std::size_t at) const {
    return header_bytes[static_cast<unsigned char>(line_[at])];
  }
  char before(std::size_t at) const { return at > 0 ? line_[at - 1] : ' '; }

  /// A header may hold one bare word, such as a host's name, but not two in a row, nor one after
  /// a tag such as `sshd[7]:`.
  bool starts_message(std::size_t start, std::size_t end) {
    has_letters_ = true;
    const bool is_bare_word = brackets_ == 0 && ascii::is_blank(before(start)) &&
                              ascii::byte_at(line_, end) == ' ' && ascii::is_lower(line_[end - 1]);
    // The names of a weekday and a month come before the first number.
    const bool may_be_date = end - start == 3 && ascii::is_upper(line_[start]) &&
                             std::ranges::none_of(line_.substr(0, start), ascii::is_digit);
    if (!is_bare_word || may_be_date) return false;
    const bool in_column = ascii::is_blank(ascii::byte_at(line_, end + 1));
    if (after_tag_ || after_word_) return true;
    after_word_ = !in_column;
    return false;
  }

  std::optional<LogLevel> level_at(std::size_t start, std::size_t end, std::uint64_t packed) const {
    const std::string_view word = line_.substr(start, end - start);
    if (word.size() == 1) return letter_at(start);
    const auto level = level_words.find(word, packed);
    return level && stands_as_level(word, before(start), line_.substr(end)) ? level : std::nullopt;
  }

  /// Android's `W Tag:` after a number, its `W/Tag`, or `[W]`.
  std::optional<LogLevel> letter_at(std::size_t at) const {
    const char next = ascii::byte_at(line_, at + 1);
    const bool stands_alone =
        before(at) == '[' ? next == ']' || (at == 1 && next == ' ')
                          : before(at) == ' ' && !after_tag_ && !after_word_ &&
                                ((next == '/' && ascii::is_letter(ascii::byte_at(line_, at + 2)) &&
                                  ascii::is_name_part(ascii::byte_at(line_, at + 3))) ||
                                 (next == ' ' && at > 1 && ascii::is_digit(line_[at - 2]) &&
                                  line_.find(':', at) != not_found));
    return stands_alone ? level_of_letter(line_[at]) : std::nullopt;
  }

  bool stands_as_level(std::string_view word, char previous, std::string_view rest) const {
    const char next = ascii::byte_at(rest, 0);
    const bool in_capitals = std::ranges::all_of(word, ascii::is_upper);
    if (previous == '=') {
      const std::string_view key = line_.substr(0, word.data() - line_.data());
      return key.ends_with("level=") || key.ends_with("severity=");
    }
    // These are everyday words too, so each counts only as the logger that uses it writes it.
    switch (packed_letters(word)) {
      case packed_letters("log"):
        return in_capitals && next == ':' && previous == ' ';
      case packed_letters("note"):
        return previous == '[' && next == ']';
      case packed_letters("fail"):
        return word.data() == line_.data() && next == ':' && !in_capitals;
      default:
        break;
    }
    if (brackets_ > 0) {
      if (!in_capitals)
        return ascii::is_one_of(previous, "[: ") && trim_space(rest).starts_with(']');
      return ascii::is_one_of(previous, "[ :/|") && ascii::is_one_of(next, "] :/|");
    }
    if (previous == '<' || previous == '(') return next == (previous == '<' ? '>' : ')');
    if (in_capitals) {
      if (previous == '.') return next == ':';
      return ascii::is_one_of(previous, " \t|:],;*") && ascii::is_one_of(next, " \t\n|:[,;!*");
    }
    if (after_word_ || !ascii::is_one_of(previous, " \t|")) return false;
    for (const std::string_view mark : {":", "\t", "|", "  ", " |", " - ", " [", " error:"}) {
      if (rest.starts_with(mark)) return true;
    }
    // A sentence may begin with "error" or "warning", but hardly with one of these.
    return next == ' ' && !after_tag_ && (word == "info" || word == "warn" || word == "debug");
  }

  std::string_view line_;
  std::size_t word_start_ = 0;
  int brackets_ = 0;
  bool after_word_ = false;  ///< whether a bare word came last
  bool after_tag_ = false;
  bool has_letters_ = false;  ///< since the last space
};

}  // namespace

std::string_view name_of(LogLevel level) {
  static constexpr std::array<std::array<char, 8 + padding>, 5> names{
      {{"debug"}, {"info"}, {"warn"}, {"error"}, {"fatal"}}};
  return names[static_cast<std::size_t>(level)].data();
}

std::optional<LogLevel> parse_level(std::string_view text) {
  if (text.starts_with(' ') || text.ends_with(' ')) text = trim_space(text);
  if (text.empty()) return std::nullopt;
  if (ascii::is_digit(text[0])) {
    if (text.size() > 2 || !ascii::is_digit(text.back())) return std::nullopt;
    return level_of_number(number_of_digits(text));
  }
  // PostgreSQL has DEBUG1 to DEBUG5, and Go's slog has INFO+2.
  const std::size_t end = ascii::skip(text, 0, ascii::is_letter);
  if (end < text.size() && text.find_first_not_of("+-0123456789", end) != not_found) {
    return std::nullopt;
  }
  const std::string_view word = text.substr(0, end);
  return text.size() == 1 ? level_of_letter(text[0]) : level_words.find(word, packed_letters(word));
}

LogLevel level_of_status(std::string_view http_status) {
  if (http_status.starts_with('5')) return LogLevel::error;
  return http_status.starts_with('4') ? LogLevel::warn : LogLevel::info;
}

std::optional<PlacedLevel> locate_level(std::string_view line) {
  HeaderReader reader(line.substr(0, longest_header));
  const auto level = reader.find();
  return level ? std::optional(PlacedLevel{*level, reader.word_start()}) : std::nullopt;
}

[[gnu::flatten, gnu::noinline]] std::optional<LogLevel> find_level(std::string_view line) {
  line = line.substr(0, longest_header);
  std::array<char, longest_header> uncoloured;
  if (line.find('\x1b') != not_found) line = ascii::without_colours(line, uncoloured.data());
  line.remove_prefix(ascii::skip(line, 0, ascii::is_blank));
  if (const auto level = leading_level_code(line)) return level;
  return HeaderReader(line).find();
}

}  // namespace tfidf
