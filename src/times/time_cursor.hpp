#pragma once

#include <cstddef>
#include <string_view>

namespace tfidf {

/// Takes the parts of a time from the front of a text. What fails takes nothing. To try a form of
/// several parts, work on a copy.
class TimeCursor {
 public:
  explicit TimeCursor(std::string_view text) : rest_(text) {}

  // Those of <cctype> depend on the caller's locale.
  static bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
  static bool is_letter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }

  /// Whether a word or a number could start at `at`, which is inside the text.
  static bool starts_token(std::string_view text, std::size_t at) {
    if (at == 0 || !(is_digit(text[at - 1]) || is_letter(text[at - 1]))) return true;
    if (at < 2 || text[at - 1] != 'm') return false;
    // The `m` may end a colour code, such as `[1;32m`.
    const std::size_t bracket = text.find_last_not_of("0123456789;", at - 2);
    return bracket != std::string_view::npos && text[bracket] == '[';
  }

  std::string_view rest() const { return rest_; }

  /// 0 past the end.
  char peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }

  std::string_view digits_ahead() const { return ahead(is_digit); }
  std::string_view letters_ahead() const { return ahead(is_letter); }

  /// Letters of any script, but not the no-break spaces or other punctuation around a date.
  std::string_view word_ahead() const {
    return ahead([](char byte) {
      return is_letter(byte) || ((byte & 0x80) != 0 && byte != '\xC2' && byte != '\xE2');
    });
  }

  /// The text from `start` up to here.
  std::string_view since(const TimeCursor& start) const {
    return {start.rest_.data(), start.rest_.size() - rest_.size()};
  }

  void skip(std::size_t bytes) { rest_.remove_prefix(bytes); }

  bool take(char byte) {
    if (!rest_.starts_with(byte)) return false;
    skip(1);
    return true;
  }

  bool take(std::string_view bytes) {
    // Nearly every try fails at the first byte, which needs no call.
    if (!bytes.empty() && (peek() != bytes[0] || !rest_.starts_with(bytes))) return false;
    skip(bytes.size());
    return true;
  }

  /// Returns the byte that it took, or 0.
  char take_any(std::string_view bytes) {
    for (const char byte : bytes) {
      if (take(byte)) return byte;
    }
    return '\0';
  }

  bool take_spaces() {
    const std::size_t spaces = ahead([](char byte) { return byte == ' '; }).size();
    skip(spaces);
    return spaces > 0;
  }

  /// Takes a whole run of `least` to `most` digits. `most` is below 10.
  bool take_number(std::size_t least, std::size_t most, int& number) {
    const std::size_t size = digits_ahead().size();
    if (size < least || size > most) return false;
    number = take_digits(size);
    return true;
  }

  /// There must be so many digits ahead.
  int take_digits(std::size_t count) {
    int number = 0;
    for (std::size_t at = 0; at < count; ++at) number = 10 * number + (rest_[at] - '0');
    skip(count);
    return number;
  }

 private:
  template <class Test>
  std::string_view ahead(Test test) const {
    std::size_t size = 0;
    while (size < rest_.size() && test(rest_[size])) ++size;
    return {rest_.data(), size};
  }

  std::string_view rest_;
};

}  // namespace tfidf
