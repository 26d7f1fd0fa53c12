#include "analyses/patterns/line_masker.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>

#include "analyses/patterns/known_words.hpp"
#include "analyses/patterns/placed_values.hpp"
#include "support/storage/buffer.hpp"
#include "text/unicode/utf8.hpp"
#include "times/month_names.hpp"

namespace tfidf {
namespace {

/// What a byte can be. A token is a run of `in_token` bytes, or a run of wide characters.
enum ByteTrait : std::uint8_t {
  in_token = 1,
  has_letter = 2,
  has_digit = 4,
  has_dot = 8,
  has_slash = 16,
  not_hex = 32,
  is_bracket = 64,

  /// It starts a character of three bytes or more. Such scripts often have no spaces, so a number
  /// among them must not take the whole sentence into its variable.
  starts_wide = 128,
};

constexpr auto byte_traits = [] {
  std::array<std::uint8_t, 256> traits{};
  const auto set = [&](std::string_view bytes, unsigned trait) {
    for (const char byte : bytes) traits[byte] = trait;
  };
  for (unsigned byte = 'a'; byte <= 'z'; ++byte) {
    traits[byte] = traits[byte - 'a' + 'A'] = in_token | has_letter | (byte > 'f' ? not_hex : 0);
  }
  for (unsigned byte = 0x80; byte < 0x100; ++byte) {
    traits[byte] = has_letter | not_hex | (byte < 0xE0 ? in_token : starts_wide);
  }
  set("0123456789", in_token | has_digit);
  set("_-@$+%#~*^", in_token | not_hex);
  set(".", in_token | not_hex | has_dot);
  set("/\\", in_token | not_hex | has_slash);
  set("()[]{}<>\"'`", is_bracket);
  return traits;
}();

unsigned traits_of(char byte) {
  return byte_traits[static_cast<unsigned char>(byte)];
}

bool is_blank_byte(char byte) {
  return static_cast<unsigned char>(byte) <= ' ';
}

struct LineToken {
  std::string_view text;
  unsigned traits = 0;  ///< of all its bytes together
};

/// The token at `from`, which is empty if none starts there. A dot belongs to a token only if more
/// of the token follows, so a full stop or a row of dots does not.
[[gnu::always_inline]] inline LineToken token_at(const char* from, const char* end) {
  const char* at = from;
  if ((traits_of(*at) & starts_wide) != 0) {
    while (at < end && (traits_of(*at) & starts_wide) != 0) at += utf8::length(*at);
    return {utf8::between(from, at), has_letter | not_hex | starts_wide};
  }
  unsigned traits = 0;
  while (true) {
    for (; at < end && (traits_of(*at) & (in_token | has_dot)) == in_token; ++at) {
      traits |= traits_of(*at);
    }
    const bool goes_on = at != from && end - at > 1 && *at == '.' &&
                         (traits_of(at[1]) & (in_token | has_dot)) == in_token;
    if (!goes_on) return {utf8::between(from, at), traits};
    traits |= traits_of(*at++);
  }
}

bool is_path(std::string_view token) {
  const auto is_slash = [](char byte) { return (traits_of(byte) & has_slash) != 0; };
  return is_slash(token.front()) || std::ranges::count_if(token, is_slash) > 1;
}

/// A class such as `java.io.IOException` says what happened, so it stays a word. Other dotted
/// names, such as `example.org` or `notes.txt`, are values.
bool is_class_name(std::string_view dotted) {
  const std::string_view last = dotted.substr(dotted.rfind('.') + 1);
  return last[0] >= 'A' && last[0] <= 'Z' &&
         std::ranges::any_of(last, [](char byte) { return byte >= 'a' && byte <= 'z'; });
}

/// For a token of the letters a to f: whether it is a number that happens to have no digit.
bool is_hex_number(std::string_view token, std::string_view text) {
  if (token.size() >= 8) return true;
  if (token.size() != 2 && token.size() != 4) return false;
  // A group of a MAC or IPv6 address.
  const std::size_t begin = token.data() - text.data();
  const std::size_t end = begin + token.size();
  return (begin >= 2 && text[begin - 1] == ':' && utf8::is_hex(text[begin - 2])) ||
         (end + 2 <= text.size() && text[end] == ':' && utf8::is_hex(text[end + 1]));
}

/// It sets `has_read_digits` if other digits around the token could change the answer.
[[gnu::always_inline]] inline bool is_value(const LineToken& token, std::string_view text,
                                            bool& has_read_digits) {
  if ((token.traits & has_letter) == 0) return (token.traits & has_digit) != 0;
  if ((token.traits & (has_digit | has_slash)) != 0) {
    // An exception says what went wrong, even from a package such as `http2` or `App\Http`.
    if (is_exception_type(token.text) && token.text.find('/') == std::string_view::npos) {
      return false;
    }
    if ((token.traits & has_digit) != 0) return !is_error_code(token.text);
    if (is_path(token.text)) return true;
  }
  if ((token.traits & has_dot) != 0) return !is_class_name(token.text);
  if ((token.traits & not_hex) == 0 && is_hex_number(token.text, text)) return true;
  // Nearly all words fail the first test of each pair, which needs no call.
  const char* const after = token.text.data() + token.text.size();
  const bool precedes_digit =
      ((traits_of(after[1]) | traits_of(after[2]) | traits_of(after[3])) & has_digit) != 0;
  if (token.text[0] <= 'Z' && token.text.size() <= 9 && is_date_word(token.text)) return true;
  if (!precedes_digit || !is_month_in_date(token.text, text, Years::any)) return false;
  has_read_digits = true;
  return is_month_in_date(token.text, text, Years::recent);
}

}  // namespace

MaskRules::MaskRules(const TermSettings& settings) {
  for (const auto& pattern : settings.ignore_patterns) {
    ignored.emplace_back(pattern, "--ignore-pattern");
  }
  for (const auto& pattern : settings.keep_patterns) kept.emplace_back(pattern, "--keep-pattern");
}

LineMasker::LineMasker(const MaskRules& rules)
    : ignored_(rules.ignored),
      kept_(rules.kept),
      has_patterns_(!rules.ignored.empty() || !rules.kept.empty()),
      buffer_(longest_masked_line + 3 * padding, ' '),
      values_(longest_masked_line + padding) {}

void LineMasker::start() {
  size_ = open_variable_ = value_count_ = 0;
  full_ = has_read_digits_ = false;
}

int LineMasker::add(std::string_view text) {
  if (full_) return 0;
  status_class_ = 0;
  open_variable_ = 0;
  const char* at = text.data();
  const char* const end = at + text.size();
  if (!has_patterns_) {
    add_text(at, end);
    return status_class_;
  }
  ignored_.start(text, 0);
  while (const std::optional<std::string_view> match = ignored_.next()) {
    add_unignored(text, at, match->data());
    if (full_) break;
    add_variable(*match);
    at = std::max(at, match->data() + match->size());
  }
  add_unignored(text, at, end);
  return status_class_;
}

void LineMasker::add_value(std::string_view value) {
  full_ = full_ || size_ >= longest_masked_line;
  if (full_) return;
  open_variable_ = 0;
  add_variable(value);
}

void LineMasker::add_punctuation(std::string_view marks) {
  full_ = full_ || size_ + marks.size() > longest_masked_line;
  if (full_) return;
  size_ += marks.copy(&buffer_[size_], marks.size());
  open_variable_ = 0;
}

void LineMasker::add_kept_matches(std::string_view text) {
  if (!has_patterns_) return;
  kept_.start(text, 0);
  while (const std::optional<std::string_view> match = kept_.next()) {
    add_punctuation(" ");
    add_kept(*match);
    if (full_) return;
    kept_.skip_to(match->data() + match->size());
  }
}

std::string_view LineMasker::before_ignored(std::string_view part, std::string_view text) {
  if (!has_patterns_ || part.empty()) return part;
  ignored_.start(text, 0);
  while (const std::optional<std::string_view> match = ignored_.next()) {
    if (match->data() + match->size() <= part.data()) continue;
    return part.substr(0, std::max(match->data(), part.data()) - part.data());
  }
  return part;
}

std::string_view LineMasker::finish(std::string_view suffix) {
  if (full_ && open_variable_ == 0) add_variable({});
  if (full_) size_ = open_variable_;
  while (size_ > 0 && buffer_[size_ - 1] == ' ') --size_;
  return {buffer_.data(), size_ + suffix.copy(&buffer_[size_], suffix.size())};
}

void LineMasker::add_unignored(std::string_view text, const char* from, const char* to) {
  if (from >= to || full_) return;
  kept_.start(utf8::between(text.data(), to), from - text.data());
  while (const std::optional<std::string_view> match = kept_.next()) {
    add_text(from, match->data());
    add_kept(*match);
    if (full_) return;
    from = match->data() + match->size();
    kept_.skip_to(from);
  }
  add_text(from, to);
}

void LineMasker::add_text(const char* from, const char* to) {
  // Locals stay in registers. A store of a char may alias any member, which would be loaded again.
  char* const out = buffer_.data();
  std::size_t size = size_;
  std::size_t open_variable = open_variable_;
  std::string_view* const values = values_.data();
  std::size_t value_count = value_count_;
  const char* value_start = open_variable != 0 ? values[value_count - 1].data() : nullptr;
  bool is_first_word = size == 0;
  const char* at = from;
  while (at < to && size < longest_masked_line) {
    const unsigned traits = traits_of(*at);
    if ((traits & (in_token | starts_wide)) == 0 || *at == '.') {
      if (!is_blank_byte(*at)) {
        out[size++] = *at;
        if ((traits & is_bracket) != 0) open_variable = 0;
      } else if (size > 0 && out[size - 1] != ' ') {
        out[size++] = ' ';
      }
      ++at;
      continue;
    }
    LineToken token = token_at(at, to);
    const std::string_view text = utf8::between(from, to);
    if (is_value(token, text, has_read_digits_) ||
        (is_first_word && is_host_name(token.text, text))) {
      if ((token.traits & has_slash) != 0) token.text = with_query_or_agent(token.text, text);
      if (token.text.size() == 3 && token.traits == (in_token | has_digit) &&
          may_be_http_status(token.text, text)) {
        has_read_digits_ = true;
        if (is_http_status(token.text, text)) status_class_ = *at - '0';
      }
      if (open_variable == 0) {
        out[size] = variable_mark;
        open_variable = size + 1;
        value_start = at;
        ++value_count;
      }
      values[value_count - 1] = utf8::between(value_start, at + token.text.size());
      size = open_variable;
    } else {
      if (size + token.text.size() > longest_masked_line) break;
      // Both sides are padded, and a copy of fixed size is faster.
      constexpr std::size_t step = 16;
      for (std::size_t done = 0; done < token.text.size(); done += step) {
        std::memcpy(out + size + done, at + done, step);
      }
      size += token.text.size();
      if ((token.traits & has_digit) != 0) has_read_digits_ = true;
      if ((token.traits & has_letter) != 0) {
        open_variable = 0;
        is_first_word = false;
      }
    }
    at += token.text.size();
  }
  size_ = size;
  open_variable_ = open_variable;
  value_count_ = value_count;
  full_ = at < to;
}

void LineMasker::add_kept(std::string_view word) {
  full_ = full_ || size_ + word.size() + 2 > longest_masked_line;
  if (full_) return;
  buffer_[size_++] = kept_mark;
  for (const char byte : word) buffer_[size_++] = is_blank_byte(byte) ? ' ' : byte;
  buffer_[size_++] = kept_mark;
  open_variable_ = 0;
}

void LineMasker::add_variable(std::string_view value) {
  if (open_variable_ == 0) {
    buffer_[size_] = variable_mark;
    open_variable_ = size_ + 1;
    values_[value_count_++] = value;
  } else {
    std::string_view& joined = values_[value_count_ - 1];
    joined = utf8::between(joined.data(),
                           std::max(joined.data() + joined.size(), value.data() + value.size()));
  }
  size_ = open_variable_;
}

bool is_word_byte(char byte) {
  return (traits_of(byte) & (has_letter | has_digit)) != 0;
}

std::string_view next_word(std::string_view masked_line, std::size_t from) {
  while (from < masked_line.size()) {
    if (masked_line[from] == kept_mark) {
      return masked_line.substr(from, masked_line.find(kept_mark, from + 1) + 1 - from);
    }
    const LineToken token = token_at(&masked_line[from], masked_line.data() + masked_line.size());
    if ((token.traits & has_letter) != 0) return token.text;
    from += std::max<std::size_t>(token.text.size(), 1);
  }
  return {};
}

}  // namespace tfidf
