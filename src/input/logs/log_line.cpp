#include "input/logs/log_line.hpp"

#include <charconv>

#include "input/bytes/search.hpp"
#include "input/logs/ascii.hpp"
#include "input/logs/log_level.hpp"
#include "support/storage/buffer.hpp"
#include "support/transcoder.hpp"

namespace tfidf {
namespace {

/// The first word, if it has the shape of RFC 3339's times. Only the reader of times tells whether
/// it is one.
std::string_view leading_iso_word(std::string_view line) {
  if (line.size() < 20 || line[10] != 'T' || line[4] != '-' || line[13] != ':') return {};
  return line.substr(0, find_any(line, 19, ' ', '\t'));
}

/// `2026-03-02T14:00:01.1Z stdout F text`, with P in place of F if the line is cut.
void unwrap_cri(LogLine& line) {
  const std::string_view stamp = leading_iso_word(line.body);
  if (stamp.empty()) return;
  const std::string_view rest = line.body.substr(stamp.size());
  if (!rest.starts_with(" stdout ") && !rest.starts_with(" stderr ")) return;
  constexpr std::size_t tag = 8;
  if (!ascii::is_one_of(ascii::byte_at(rest, tag), "FP") ||
      !ascii::is_one_of(ascii::byte_at(rest, tag + 1), " \n")) {
    return;
  }
  line.stamp = stamp;
  line.writer = rest.substr(1, 6);
  line.is_cut = rest[tag] == 'P';
  line.body = rest.substr(std::min(tag + 2, rest.size()));
}

/// `web-1  | text`, which may be in colour.
void unwrap_compose(LogLine& line) {
  const std::string_view text = ascii::skip_colours(line.body);
  if (!ascii::is_lower(ascii::byte_at(text, 0))) return;
  const std::string_view name = text.substr(0, ascii::skip(text, 0, ascii::is_name_part));
  const std::size_t bar = ascii::skip(text, name.size(), [](char byte) { return byte == ' '; });
  if (bar == name.size() || ascii::byte_at(text, bar) != '|') return;
  const bool is_numbered_or_padded = ascii::is_digit(name.back()) || bar > name.size() + 1;
  if (!is_numbered_or_padded || parse_level(name)) return;
  std::string_view rest = ascii::skip_colours(text.substr(bar + 1));
  if (!rest.empty() && rest[0] != ' ') return;
  rest.remove_prefix(rest.empty() ? 0 : 1);
  if (rest.starts_with("\x1b[0m")) rest.remove_prefix(4);
  line.service = line.writer = name;
  line.body = rest;
}

/// Finds the content after syslog's `Mar  2 14:00:01 host program[7]: `, or after the time that
/// `docker logs -t` and CI runners put first.
void skip_collector_prefix(LogLine& line) {
  const std::string_view body = line.content = line.body;
  const bool is_syslog = body.size() > 16 && body[3] == ' ' && body[6] == ' ' && body[9] == ':' &&
                         body[12] == ':' && ascii::is_upper(body[0]);
  const std::size_t time_end = is_syslog ? find_any(body, 15, ' ') : leading_iso_word(body).size();
  if (time_end == 0 || ascii::byte_at(body, time_end) != ' ') return;
  const std::size_t host_end = find_any(body, time_end + 1, ' ');
  const std::size_t tag_end = find_any(body, host_end + 1, ' ');
  if (tag_end > host_end + 2 && body[tag_end - 1] == ':' &&
      (is_syslog || (body[tag_end - 2] == ']' && ascii::is_lower(body[time_end + 1])))) {
    if (line.writer.empty()) line.writer = body.substr(time_end, tag_end - time_end);
    line.content = body.substr(std::min(tag_end + 1, body.size()));
  } else if (!is_syslog) {
    line.content = body.substr(time_end + 1);
  }
}

/// Tells by the first key, so that other JSON is not read twice. All of journald's keys are in
/// capitals, and they come in any order.
bool may_be_json_wrapper(std::string_view line) {
  const std::string_view key = line.substr(ascii::skip(line, 1, ascii::is_blank));
  if (key.starts_with("\"time\"")) return line.substr(0, 64).find("\"stream\"") != not_found;
  return key.starts_with("\"log\"") || key.starts_with("\"stream\"") || key.starts_with("\"_") ||
         (ascii::is_upper(ascii::byte_at(key, 1)) && ascii::is_upper(ascii::byte_at(key, 2)));
}

}  // namespace

std::string_view pad(std::string& text) {
  const std::size_t size = text.size();
  text.append(padding, '\0');
  return {text.data(), size};
}

[[gnu::noinline]] void LineUnwrapper::unwrap_json() {
  if (!members_.read_json(line_.body)) return;
  const LogMember* const stream = members_.find("stream");
  const LogMember* message = stream != nullptr ? members_.find("log") : nullptr;
  const LogMember* writer = stream;
  if (message == nullptr) {
    if (members_.find("__REALTIME_TIMESTAMP") == nullptr) return;
    message = members_.find("MESSAGE");
    writer = members_.find("_PID");
  }
  if (message == nullptr) return;
  decoded_.clear();
  if (message->type == LogMember::Type::array) {
    // journald writes a message with control characters as an array of its bytes.
    const std::string_view numbers = message->value;
    for (std::size_t at = 0; (at = numbers.find_first_of("0123456789", at)) != not_found;) {
      unsigned char byte = ' ';
      at =
          std::from_chars(&numbers[at], numbers.data() + numbers.size(), byte).ptr - numbers.data();
      decoded_ += static_cast<char>(byte);
    }
    replace_invalid(decoded_, ' ');
  } else if (message->is_string()) {
    message->append_to(decoded_);
  } else {
    return;
  }
  // Docker ends each whole line with a line feed. Collectors that add their own keys drop it.
  line_.is_cut = message->key == "log" ? !decoded_.ends_with('\n') && members_.all().size() == 3
                                       : members_.find("CONTAINER_PARTIAL_MESSAGE") != nullptr;
  if (decoded_.ends_with('\n')) decoded_.pop_back();
  if (decoded_.ends_with('\r')) decoded_.pop_back();
  line_.body = pad(decoded_);
  line_.in_json = true;
  if (writer != nullptr) line_.writer = writer->value;
}

[[gnu::flatten, gnu::noinline]] const LogLine& LineUnwrapper::unwrap(std::string_view raw) {
  // Any line may start with a byte-order mark, because files get concatenated.
  if (raw.starts_with(utf8_mark)) raw.remove_prefix(utf8_mark.size());
  // GCC would clear a whole new line with a string instruction that is slow to start.
  line_.raw = raw;
  line_.body = raw;
  line_.stamp = {};
  line_.service = {};
  line_.writer = {};
  line_.in_json = line_.is_cut = false;
  if (!raw.starts_with('{')) {
    unwrap_compose(line_);
    unwrap_cri(line_);
  } else if (may_be_json_wrapper(raw)) {
    unwrap_json();
  }
  skip_collector_prefix(line_);
  return line_;
}

}  // namespace tfidf
