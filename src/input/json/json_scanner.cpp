#include "input/json/json_scanner.hpp"

#include "input/bytes/search.hpp"

namespace tfidf {
namespace {

bool is_json_space(char byte) {
  return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r';
}

}  // namespace

std::size_t json_string_end(std::string_view bytes, std::size_t at) {
  for (++at; (at = find_any(bytes, at, '"', '\\')) < bytes.size(); at += 2) {
    if (bytes[at] == '"') return at + 1;
  }
  return not_found;
}

JsonScanner::Step JsonScanner::next(std::string_view bytes, std::size_t& at, Follows follows) {
  while (at < bytes.size()) {
    const char byte = bytes[at];
    std::size_t end = at + 1;
    if (is_json_space(byte) || (at_top() && scripts_ && byte == ';')) {
      // Skip it.
    } else if (place_ == Place::envelope_tail) {
      end = take_tail(bytes, at);
    } else if (byte == ']' && (place_ == Place::first_element || place_ == Place::after_element)) {
      place_ = in_envelope_ ? Place::envelope_tail : Place::top;
      tail_depth_ = 1;
    } else if (place_ == Place::after_element) {
      if (byte != ',') return {Step::Kind::broken, "a comma or ] should follow the element"};
      place_ = Place::element;
    } else if (byte == ',' || byte == ']' || byte == '}') {
      return {Step::Kind::broken, "a value should be here"};
    } else if (at_top() && byte == '[') {
      place_ = Place::first_element;
    } else if (at_top() && scripts_ && (byte == 'w' || byte == 'G')) {
      end = bytes.find('=', at);
      if (end != not_found) ++end;
    } else {
      const bool was_top = at_top();
      end = take_value(bytes, at, follows);
      if (end != not_found && was_top == at_top()) {
        if (!was_top) place_ = Place::after_element;
        const std::string_view record = bytes.substr(at, end - at);
        at = end;
        return {Step::Kind::record, record};
      }
    }
    if (end == not_found) break;
    at = end;
  }
  if (follows != Follows::nothing || (at == bytes.size() && at_top())) return {};
  return {Step::Kind::broken, at < bytes.size() ? "the value that starts here is never closed"
                                                : "the input ends before all brackets are closed"};
}

std::size_t JsonScanner::take_value(std::string_view bytes, std::size_t at, Follows follows) {
  if (bytes[at] == '"') return json_string_end(bytes, at);
  if (bytes[at] != '{' && bytes[at] != '[') {
    const std::size_t end = bytes.find_first_of(" \t\r\n,[]{}\"", at);
    return end == not_found && follows != Follows::unknown ? bytes.size() : end;
  }
  return take_container(bytes, at);
}

// Quotes are so close together in JSON that it pays to search each block only once.
std::size_t JsonScanner::take_container(std::string_view bytes, std::size_t block) {
  std::size_t depth = 0;
  std::size_t escaped = not_found;  // the index of the byte after the last backslash
  bool in_string = false;
  for (; block < bytes.size(); block += BlockMatches::block_size) {
    BlockMatches matches(bytes.data() + block, '"', '\\', '{', '}', '[', ']');
    for (; !matches.empty(); matches.pop_front()) {
      const std::size_t at = block + matches.front();
      if (at >= bytes.size()) return not_found;
      if (at == escaped) continue;
      const char byte = bytes[at];
      if (byte == '"') {
        in_string = !in_string;
      } else if (byte == '\\') {
        if (in_string) escaped = at + 1;
      } else if (!in_string) {
        if (byte == '[' && depth == 1 && at_top() && follows_key(bytes, at)) {
          place_ = Place::first_element;
          in_envelope_ = true;
          return at + 1;
        }
        depth += byte == '{' || byte == '[' ? 1 : -1;
        if (depth == 0) return at + 1;
      }
    }
  }
  return not_found;
}

std::size_t JsonScanner::take_tail(std::string_view bytes, std::size_t at) {
  const char byte = bytes[at];
  if (byte == '"') return json_string_end(bytes, at);
  if (byte == '{' || byte == '[') ++tail_depth_;
  if ((byte == '}' || byte == ']') && --tail_depth_ == 0) {
    place_ = Place::top;
    in_envelope_ = false;
  }
  return at + 1;
}

bool JsonScanner::follows_key(std::string_view bytes, std::size_t at) const {
  std::string_view before = bytes.substr(0, at);
  const auto remove = [&](std::string_view ending, bool spaced) {
    while (spaced && !before.empty() && is_json_space(before.back())) before.remove_suffix(1);
    if (!before.ends_with(ending)) return false;
    before.remove_suffix(ending.size());
    return true;
  };
  return !key_.empty() && remove(":", true) && remove("\"", true) && remove(key_, false) &&
         remove("\"", false) && (remove("{", true) || remove(",", true));
}

}  // namespace tfidf
