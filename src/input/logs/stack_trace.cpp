#include "input/logs/stack_trace.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "input/bytes/search.hpp"
#include "input/logs/ascii.hpp"
#include "input/logs/log_level.hpp"
#include "times/time_reader.hpp"

namespace tfidf {
namespace {

struct TraceOpening {
  std::string_view start;
  LineShape shape = LineShape::trace_part;
};

constexpr auto trace_openings = std::to_array<TraceOpening>({
    {"Traceback (most recent call last)", LineShape::traceback},
    {"During handling of the above exception", LineShape::chain},
    {"The above exception was the direct cause", LineShape::chain},
    {"Caused by:"},
    {"--- End of "},
    {"Stack trace:"},
    {"Stack backtrace:"},
    {"stack backtrace:"},
    {"[stacktrace]"},
    {"[previous exception]"},
    {"[signal SIG"},
    {"note: run with `RUST_BACKTRACE"},
    {"note: Some details are omitted"},
    {"Node.js v"},
});

/// The name of a class at the front of the line, if a colon or nothing follows it.
std::string_view leading_class_name(std::string_view line) {
  line = ascii::skip_colours(line);
  const std::size_t end = ascii::skip(line, 0, [](char byte) {
    return (ascii::is_name_part(byte) && byte != '-') || byte == '$' || byte == '\\';
  });
  const std::string_view rest = ascii::skip_colours(line.substr(end));
  const bool ends_there = rest.empty() || rest.starts_with(':') || rest.starts_with(" [ERR_") ||
                          rest.starts_with(" (0x");
  return ends_there ? line.substr(0, end) : std::string_view();
}

bool is_qualified_class(std::string_view name) {
  const std::size_t dot = name.find_last_of(".\\");
  return dot != not_found && ascii::is_upper(ascii::byte_at(name, dot + 1)) &&
         ascii::is_lower(name.back());
}

bool is_exception_name(std::string_view name) {
  return name.ends_with("Exception") || name.ends_with("Error") || name.ends_with("Throwable");
}

/// Go writes a call on one line, and its file on the next.
bool is_go_file_line(std::string_view line) {
  return line.starts_with('\t') &&
         (line.find(".go:") != not_found || line.find(".s:") != not_found);
}

bool may_be_go_call(std::string_view line) {
  if (!ascii::is_letter(ascii::byte_at(line, 0))) return false;
  const std::size_t end = find_any(line, 0, ' ', '(', '=');
  return end == line.size() || line[end] == '(' || line.starts_with("created by ");
}

/// PHP's `#0 /app/a.php(3): f()` or `#1 {main}`. BuildKit numbers its steps the same way.
bool is_php_frame(std::string_view line) {
  const std::size_t end = ascii::skip(line, 1, ascii::is_digit);
  const std::string_view rest = line.substr(end);
  return end > 1 && rest.starts_with(' ') &&
         (rest.starts_with(" {main}") || rest.starts_with(" [internal") ||
          rest.find("): ") != not_found);
}

/// Ruby's ``app/a.rb:3:in `take'``. With a message after it, it starts a trace instead.
bool is_ruby_frame(std::string_view line) {
  return line.ends_with('\'') && line.substr(0, line.find(' ')).ends_with(":in");
}

bool has_own_header(std::string_view line) {
  return line.starts_with("{\"") || find_level(line) || starts_with_stamp(line);
}

LineShape shape_of_indented(std::string_view line) {
  const std::string_view text = line.substr(ascii::skip(line, 0, ascii::is_blank));
  if (text.empty()) return LineShape::blank;
  const bool is_frame = text.starts_with("at ") || text.starts_with("File \"") ||
                        is_go_file_line(line) ||
                        (text.starts_with("from ") && text.find(":in ") != not_found);
  return is_frame ? LineShape::frame : LineShape::indented;
}

/// Whether an indented line is a log line itself. A line of code or of a dump, such as
/// `error: null,`, is not, so a level must be in capitals or in brackets here.
bool is_indented_log_line(std::string_view line) {
  line.remove_prefix(ascii::skip(line, 0, ascii::is_blank));
  if (starts_with_stamp(line)) return true;
  if (line.starts_with("{\"")) return line.ends_with('}') && line.find("\"level\"") != not_found;
  const std::size_t word_end = find_any(line, 0, ' ');
  const std::string_view word = line.substr(0, word_end);
  if (word.starts_with("level=")) return true;
  return (word.starts_with('[') || std::ranges::none_of(word, ascii::is_lower)) &&
         find_level(line.substr(0, word_end + 1));
}

[[gnu::flatten, gnu::noinline]] LineShape shape_of_uncoloured(std::string_view content) {
  if (content.empty()) return LineShape::blank;
  const char first = content[0];
  if (ascii::is_blank(first)) return shape_of_indented(content);
  for (const auto& [start, shape] : trace_openings) {
    if (start[0] == first && content.starts_with(start)) return shape;
  }
  if (first == '#') return is_php_frame(content) ? LineShape::frame : LineShape::other;
  // These close what an earlier line opened, such as an error's properties in Node.
  if (ascii::is_one_of(first, "\"}])") && content.find_first_not_of("\"}]),; ") == not_found) {
    return LineShape::trace_part;
  }
  if (content.starts_with("goroutine ") && content.ends_with("]:")) return LineShape::trace_part;
  if (content.starts_with("thread '") && content.ends_with(':')) return LineShape::rust_panic;
  if (is_ruby_frame(content)) return LineShape::frame;
  if (content.starts_with("Next ") && is_exception_name(leading_class_name(content.substr(5)))) {
    return LineShape::trace_part;
  }
  const std::string_view name = leading_class_name(content);
  return is_exception_name(name) || is_qualified_class(name) ? LineShape::exception
                                                             : LineShape::other;
}

}  // namespace

bool starts_with_stamp(std::string_view line) {
  constexpr std::size_t longest_stamp = 48;
  line = ascii::skip_colours(line).substr(0, longest_stamp);
  if (std::ranges::none_of(line.substr(0, 12), ascii::is_digit)) return false;
  thread_local TimeReader reader;
  const std::string_view stamp = reader.find_in_head(line).text;
  // A date alone is more likely a value in some list.
  return stamp.size() >= 8 && stamp.data() - line.data() <= (line.starts_with('[') ? 1 : 0) &&
         (stamp.size() > 10 || stamp.find(':') != not_found);
}

LineShape shape_of(std::string_view content) {
  const char first = ascii::byte_at(content, 0);
  if (ascii::is_digit(first) || first == '{') return LineShape::other;
  if (content.find('\x1b') == not_found) return shape_of_uncoloured(content);
  // Python and Node colour parts of their traces.
  std::string room(content.size(), ' ');
  const LineShape shape = shape_of_uncoloured(ascii::without_colours(content, room.data()));
  // Loggers pad a level inside its colour, as in ` INFO`, and that is no indent.
  return first == '\x1b' && shape == LineShape::indented ? LineShape::other : shape;
}

TraceFollower::TraceFollower(const LogLine& first, LineShape shape)
    : is_closed_(!first.has_prefix() &&
                 (shape == LineShape::blank ||
                  (shape == LineShape::indented && !is_indented_log_line(first.content)))) {
  add(shape);
}

TraceFollower TraceFollower::after(LineShape last) {
  TraceFollower follower;
  follower.last_ = last;
  follower.in_trace_ = follower.awaits_exception_ = true;
  return follower;
}

bool TraceFollower::needs_next(const LogLine& line, LineShape shape) {
  return shape == LineShape::exception ||
         (shape == LineShape::other && may_be_go_call(line.content));
}

bool TraceFollower::continues(const LogLine& line, LineShape shape, std::string_view next) const {
  const std::string_view content = line.content;
  const bool ends_traceback =
      awaits_exception_ && (last_ == LineShape::frame || last_ == LineShape::indented);
  switch (shape) {
    case LineShape::blank:
      return in_trace_ || !line.has_prefix();
    case LineShape::indented:
      // Behind a prefix, a line has a time of its own, so only a trace can claim it.
      return (in_trace_ || !line.has_prefix()) && !is_indented_log_line(content);
    case LineShape::frame:
    case LineShape::trace_part:
    case LineShape::chain:
      return true;
    case LineShape::traceback:
      return !has_frames_ || last_ == LineShape::chain;
    case LineShape::rust_panic:
      return false;
    case LineShape::exception: {
      if (ends_traceback || last_ == LineShape::rust_panic) return true;
      if (may_be_go_call(content) && is_go_file_line(next)) return true;
      if (has_frames_ || last_ == LineShape::exception) return false;
      // `Error: no disk` alone is a line like any other.
      const std::string_view name = leading_class_name(content);
      return (is_exception_name(name) && is_qualified_class(name)) ||
             shape_of(next) == LineShape::frame || next.starts_with("Stack trace:");
    }
    case LineShape::other:
      if (last_ == LineShape::rust_panic) return !has_own_header(content);
      if (ends_traceback && !leading_class_name(content).empty()) return !has_own_header(content);
      return next.starts_with('\t') && may_be_go_call(content) && is_go_file_line(next);
  }
  return false;
}

bool TraceFollower::accept(const LogLine& line, LineShape shape, std::string_view next) {
  if (is_closed_ || !continues(line, shape, next)) return false;
  add(shape);
  if (shape == LineShape::frame) awaits_exception_ = trim_space(line.content).starts_with("File ");
  return true;
}

void TraceFollower::add(LineShape shape) {
  if (shape != LineShape::blank || last_ != LineShape::chain) last_ = shape;
  if (shape == LineShape::blank || shape == LineShape::indented) return;
  in_trace_ = in_trace_ || shape != LineShape::other;
  has_frames_ = has_frames_ || shape == LineShape::frame;
  awaits_exception_ = false;
}

}  // namespace tfidf
