#include "input/content/json_shape.hpp"

#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>

#include "input/bytes/search.hpp"
#include "input/content/prose.hpp"
#include "input/json/json_scanner.hpp"
#include "input/read_plan.hpp"

namespace tfidf {
namespace {

std::string_view after_any_of(std::string_view text, std::string_view skipped) {
  return text.substr(std::min(text.find_first_not_of(skipped), text.size()));
}

/// Whether the text starts with a brace, a key and a colon. RS starts a record in RFC 7464.
bool opens_object(std::string_view text) {
  text = after_any_of(text, "\x1e \t\r\n");
  if (!text.starts_with('{')) return false;
  text = after_any_of(text.substr(1), ascii_space);
  const std::size_t end = text.starts_with('"') ? json_string_end(text, 0) : not_found;
  return end != not_found && after_any_of(text.substr(end), ascii_space).starts_with(':');
}

/// What follows the object or array that the line starts with, or nothing if that is unfinished.
std::optional<std::string_view> after_first_value(std::string_view line) {
  std::size_t depth = 0;
  for (std::size_t at = 0; (at = find_any(line, at, '"', '{', '}', '[', ']')) < line.size();) {
    const char byte = line[at];
    at = byte == '"' ? json_string_end(line, at) : at + 1;
    if (at == not_found) break;
    if (byte == '{' || byte == '[') ++depth;
    if ((byte == '}' || byte == ']') && depth-- <= 1) return trim_space(line.substr(at));
  }
  return std::nullopt;
}

/// A record of JSON Lines may be broken off, but no words follow it.
bool is_record_line(std::string_view line) {
  if (!opens_object(line)) return false;
  const std::string_view rest = after_any_of(after_first_value(line).value_or(""), ", ");
  return rest.empty() || rest.starts_with('{');
}

/// Calls `visit(path, text)` for each member and each string in an array. The path is spelled as
/// --field spells it, and the text is empty unless the value is a string.
template <class Visit>
void each_member(std::string_view text, Visit visit) {
  constexpr std::size_t longest_path = 256;
  std::string path;
  std::vector<std::size_t> opened;  // the size of the path inside each open bracket
  for (std::size_t at = 0; (at = find_any(text, at, '"', '{', '}', '[', ']')) < text.size();) {
    const char byte = text[at];
    if (byte != '"') {
      // An unindented object starts afresh, so that a broken line does not hide the later ones.
      const bool is_fresh = byte == '{' && at > 0 && text[at - 1] == '\n';
      if (is_fresh) opened.clear();
      if ((byte == '}' || byte == ']') && !opened.empty()) opened.pop_back();
      if (byte == '}' || byte == ']' || is_fresh) path.resize(opened.empty() ? 0 : opened.back());
      if (byte == '[' && !path.empty()) path += "[]";
      if (byte == '{' || byte == '[') opened.push_back(path.size());
      ++at;
      continue;
    }
    // No string holds a line end, so one that is left open ends with its line.
    const std::size_t line_end = std::min(text.find('\n', at), text.size());
    const std::size_t end = std::min(json_string_end(text.substr(0, line_end), at), line_end);
    const std::string_view string = text.substr(at + 1, std::max(end, at + 2) - at - 2);
    const bool is_key = after_any_of(text.substr(end), ascii_space).starts_with(':');
    if (is_key) {
      path.resize(opened.empty() ? 0 : opened.back());
      path.append(path.empty() ? "" : ".").append(string.substr(0, longest_path));
    }
    if (path.size() < longest_path) visit(std::string_view(path), is_key ? "" : string);
    at = end;
  }
}

/// The string as `count_prose_words` should see it. Only \u matters, and the escapes of white
/// space.
std::string roughly_unescaped(std::string_view string) {
  std::string text;
  for (std::size_t at = 0; at < string.size(); ++at) {
    unsigned code = 0;
    if (string[at] != '\\' || ++at == string.size()) {
      text += string[std::min(at, string.size() - 1)];
    } else if (string[at] == 'u' && at + 4 < string.size()) {
      std::from_chars(&string[at + 1], &string[at + 1] + 4, code, 16);
      icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(text);
      at += 4;
    } else {
      text += string[at] == 'n' || string[at] == 't' || string[at] == 'r' ? ' ' : string[at];
    }
  }
  return text;
}

}  // namespace

bool looks_like_json(const TextStart& start) {
  std::string_view text = trim_space(start.text);
  // A comment or a Markdown fence above JSON is damage, which the parser will report.
  while (text.starts_with("```") || text.starts_with("//") || text.starts_with("# "))
    take_line(text);
  if (text == "[]") return true;
  const bool is_array = text.starts_with('[');
  std::string_view rest = text;
  const auto after_value = after_first_value(take_line(rest));
  if (is_array) return opens_object(text.substr(1)) && after_value.value_or("").empty();
  if (!after_value && opens_object(text)) return true;
  std::size_t lines = 0;
  std::size_t records = 0;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (is_blank_text(line)) continue;
    ++lines;
    if (is_record_line(line)) ++records;
  }
  return records > 0 && 3 * records >= 2 * lines;
}

bool json_goes_on(std::string_view line) {
  line = trim_space(line);
  return line == "[" || line == "{" || line == "[{" || line == "[ {" || is_tweet_script(line) ||
         (opens_object(after_any_of(line, "[")) && !after_first_value(line));
}

bool looks_like_tweets(const TextStart& start) {
  constexpr std::array<std::string_view, 6> wrappers{"data[].",    "data.",  "statuses[].",
                                                     "results[].", "tweet.", "noteTweet."};
  constexpr std::array<std::string_view, 9> marks{"id_str",
                                                  "user.screen_name",
                                                  "edit_history_tweet_ids",
                                                  "edit_history_post_ids",
                                                  "referenced_tweets",
                                                  "referenced_posts",
                                                  "public_metrics.retweet_count",
                                                  "meta.newest_id",
                                                  "noteTweetId"};
  bool has_text = false;
  bool has_mark = false;
  bool has_long_id = false;
  bool has_author = false;
  bool has_notice = false;
  each_member(start.text, [&](std::string_view path, std::string_view text) {
    has_notice = has_notice || path == "delete.status.id_str" || path == "limit.track";
    const auto* wrapper =
        std::ranges::find_if(wrappers, [&](auto prefix) { return path.starts_with(prefix); });
    if (wrapper != wrappers.end()) path.remove_prefix(wrapper->size());
    has_text = has_text || path == "text" || path == "full_text" || path == "core.text";
    has_mark = has_mark || std::ranges::find(marks, path) != marks.end();
    has_author = has_author || path == "author_id" || wrapper != wrappers.end();
    has_long_id = has_long_id || (path == "id" && text.size() >= 17 &&
                                  text.find_first_not_of("0123456789") == not_found);
  });
  return has_notice || (has_text && (has_mark || (has_long_id && has_author)));
}

bool is_tweet_script(std::string_view text) {
  return text.starts_with("window.YTD.") || text.starts_with("Grailbird.data.");
}

std::vector<std::string> json_prose_fields(const TextStart& start) {
  std::vector<FieldSample> samples;
  std::map<std::string, std::size_t, std::less<>> positions;
  bool has_usual = false;
  each_member(start.text, [&](std::string_view path, std::string_view text) {
    // Bluesky's stream may go on for long without a post.
    has_usual = has_usual || is_usual_text_field(path) || path == "commit.collection";
    if (text.empty() || path.empty() || path.find("[]") != not_found) return;
    const auto [position, is_new] = positions.emplace(path, samples.size());
    if (is_new) samples.emplace_back(std::string(path));
    samples[position->second].add(roughly_unescaped(text));
  });
  if (has_usual) return {};
  std::vector<std::string> paths = prose_fields(samples);
  std::ranges::transform(paths, paths.begin(), roughly_unescaped);
  return paths;
}

}  // namespace tfidf
