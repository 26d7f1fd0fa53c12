#include "input/logs/log_members.hpp"

#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <array>
#include <charconv>
#include <optional>

#include "input/bytes/search.hpp"
#include "input/logs/ascii.hpp"

namespace tfidf {
namespace {

// These bound the memory and the stack that one line can take. Past the first, only the members of
// the outermost object are kept, and past the others the line is plain text.
constexpr std::size_t most_nested_members = 1024;
constexpr std::size_t most_members = 2048;
constexpr int deepest_member = 64;

/// Reads the string that opens at `at`, and returns the index past it, or `not_found`.
std::size_t read_quoted(std::string_view line, std::size_t at, std::string_view& contents,
                        LogMember::Type& type) {
  type = LogMember::Type::string;
  for (std::size_t end = at + 1; (end = find_any(line, end, '"', '\\')) < line.size(); end += 2) {
    if (line[end] == '"') {
      contents = {line.data() + at + 1, end - at - 1};
      return end + 1;
    }
    type = LogMember::Type::escaped_string;
  }
  return not_found;
}

std::size_t read_json_literal(std::string_view line, std::size_t at, LogMember& member) {
  const std::size_t end =
      ascii::skip(line, at, [](char byte) { return ascii::is_name_part(byte) || byte == '+'; });
  const std::string_view value = member.value = {line.data() + at, end - at};
  if (value.empty()) return not_found;
  member.type = value == "null" ? LogMember::Type::null : LogMember::Type::bare;
  const bool is_literal = ascii::is_digit(value[0]) || value[0] == '-' || value == "true" ||
                          value == "false" || value == "null" || value == "NaN" ||
                          value == "Infinity";
  return is_literal ? end : not_found;
}

/// Takes an escape such as `\u00e9` from the front of the text.
std::optional<std::uint32_t> take_utf16_unit(std::string_view& text) {
  constexpr std::size_t size = 6;
  if (text.size() < size || !text.starts_with("\\u")) return std::nullopt;
  std::uint32_t unit = 0;
  const char* const end = text.data() + size;
  if (std::from_chars(text.data() + 2, end, unit, 16).ptr != end) return std::nullopt;
  text.remove_prefix(size);
  return unit;
}

/// Decodes the escape at the front of `rest`. One that JSON lacks stays as it is.
void take_escape(std::string_view& rest, std::string& text) {
  if (auto code = take_utf16_unit(rest)) {
    std::string_view after_pair = rest;
    if (const auto low = take_utf16_unit(after_pair);
        low && U16_IS_LEAD(*code) && U16_IS_TRAIL(*low)) {
      code = U16_GET_SUPPLEMENTARY(*code, *low);
      rest = after_pair;
    }
    const std::uint32_t character = U_IS_SURROGATE(*code) ? ' ' : *code;
    std::array<char, U8_MAX_LENGTH> bytes{};
    std::size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, character);
    text.append(bytes.data(), size);
    return;
  }
  constexpr std::string_view written = "\"\\/bfnrt";
  constexpr std::string_view meant = "\"\\/\b\f\n\r\t";
  const std::size_t index = written.find(ascii::byte_at(rest, 1));
  text += index == not_found ? '\\' : meant[index];
  rest.remove_prefix(index == not_found ? 1 : 2);
}

}  // namespace

void LogMember::append_to(std::string& text) const {
  std::string_view rest = value;
  while (type == Type::escaped_string) {
    const std::size_t escape = rest.find('\\');
    if (escape == not_found) break;
    text.append(rest.substr(0, escape));
    rest.remove_prefix(escape);
    take_escape(rest, text);
  }
  text.append(rest);
}

std::size_t LogMembers::read_container(std::string_view line, std::size_t at, std::uint32_t parent,
                                       int depth) {
  const auto next_byte = [&] {
    at = ascii::skip(line, at, ascii::is_blank);
    return ascii::byte_at(line, at);
  };
  const bool is_object = line[at++] == '{';
  const char closer = is_object ? '}' : ']';
  if (next_byte() == closer) return at + 1;
  while (depth < deepest_member && members_.size() < most_members) {
    LogMember member{.parent = parent};
    if (is_object) {
      if (next_byte() != '"') break;
      at = read_quoted(line, at, member.key, member.type);
      if (next_byte() != ':') break;
      if (member.type == LogMember::Type::escaped_string && members_.size() < most_nested_members) {
        LogMember{.value = member.key, .type = member.type}.append_to(
            decoded_keys_.emplace_front());
        member.key = decoded_keys_.front();
      }
      ++at;
    }
    const char first = next_byte();
    const auto index = static_cast<std::uint32_t>(members_.size());
    members_.push_back(member);
    if (first == '"') {
      at = read_quoted(line, at, members_[index].value, members_[index].type);
    } else if (first == '{' || first == '[') {
      const std::size_t start = at;
      at = read_container(line, at, index, depth + 1);
      members_[index].type = first == '{' ? LogMember::Type::object : LogMember::Type::array;
      members_[index].value = line.substr(start, at - start);
    } else {
      at = read_json_literal(line, at, members_[index]);
    }
    members_[index].end = static_cast<std::uint32_t>(members_.size());
    if (depth > 0 && index >= most_nested_members) members_.resize(index);
    const char separator = next_byte();
    if (separator == closer) return at + 1;
    if (separator != ',') break;
    ++at;
  }
  return not_found;
}

bool LogMembers::read_json(std::string_view line) {
  clear();
  if (!line.starts_with('{')) return false;
  const std::size_t end = read_container(line, 0, LogMember::no_parent, 0);
  if (ascii::skip(line, end, ascii::is_blank) != line.size()) clear();
  return !members_.empty();
}

bool LogMembers::read_pairs(std::string_view line) {
  const auto is_key_part = [](char byte) {
    return ascii::is_name_part(byte) || byte == '@' || byte == '/' || byte == '#';
  };
  std::size_t pairs = 0;
  for (std::size_t at = 0; at < line.size(); at = ascii::skip(line, at, ascii::is_blank)) {
    const std::size_t key_end = ascii::skip(line, at, is_key_part);
    if (key_end == at || members_.size() == most_members) return false;
    if (ascii::byte_at(line, key_end) != '=') return false;
    LogMember& member = members_.emplace_back();
    member.key = {line.data() + at, key_end - at};
    member.end = static_cast<std::uint32_t>(++pairs);
    at = key_end + 1;
    if (ascii::byte_at(line, at) == '"') {
      at = read_quoted(line, at, member.value, member.type);
      if (at == not_found) return false;
    } else {
      const std::size_t end = find_any(line, at, ' ', '\t');
      member.value = {line.data() + at, end - at};
      member.type = LogMember::Type::bare;
      at = end;
    }
  }
  return pairs >= 2;
}

bool LogMembers::read_logfmt(std::string_view line) {
  clear();
  if (line.empty() || ascii::is_digit(line[0]) || !read_pairs(line)) clear();
  return !members_.empty();
}

const LogMember* LogMembers::find(std::string_view path) const {
  for (const LogMember& member : members_) {
    std::string_view rest = path;
    for (const LogMember* step = &member; !step->key.empty() && rest.ends_with(step->key);) {
      rest.remove_suffix(step->key.size());
      if (step->parent == LogMember::no_parent) {
        if (rest.empty()) return &member;
        break;
      }
      if (!rest.ends_with('.')) break;
      rest.remove_suffix(1);
      step = &members_[step->parent];
    }
  }
  return nullptr;
}

}  // namespace tfidf
