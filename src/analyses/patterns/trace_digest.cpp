#include "analyses/patterns/trace_digest.hpp"

#include <algorithm>

#include "input/logs/ascii.hpp"
#include "input/logs/stack_trace.hpp"

namespace tfidf {
namespace {

std::string_view unindented(std::string_view line) {
  return line.substr(ascii::skip(line, 0, ascii::is_blank));
}

std::string_view up_to(std::string_view text, std::string_view mark) {
  return text.substr(0, text.find(mark));
}

/// Empty if the mark is not there.
std::string_view past(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string_view::npos ? std::string_view() : text.substr(at + mark.size());
}

/// `a.js` for `/app/a.js:3:7`. Folders differ between hosts, and line numbers between releases.
std::string file_of_place(std::string_view place) {
  return std::string(up_to(place.substr(place.find_last_of("/\\") + 1), ":"));
}

/// Compilers number lambdas and proxies, and the numbers change from one build to the next.
std::string without_serial_numbers(std::string_view name) {
  name = up_to(name, "$$");
  std::string plain;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t end = std::max(ascii::skip(name, at, ascii::is_digit), at + 1);
    const bool is_serial = ascii::is_digit(name[at]) && (end > at + 1 || plain.ends_with('$'));
    if (!is_serial) plain += name[at];
    at = end;
  }
  return plain;
}

/// `above` is the line before, where Go names the function.
std::string frame_name(std::string_view line, std::string_view above) {
  line = unindented(line);
  if (line.starts_with("File \"")) {
    return file_of_place(up_to(past(line, "\""), "\"")) + " in " + std::string(past(line, ", in "));
  }
  if (line.starts_with('#')) return without_serial_numbers(up_to(past(line, ": "), "("));
  if (line.find(":in ") != std::string_view::npos) {
    const std::string_view place = line.starts_with("from ") ? past(line, " ") : line;
    return file_of_place(up_to(place, ":in ")) + " in " + std::string(past(line, ":in "));
  }
  if (!line.starts_with("at ")) return without_serial_numbers(above.substr(0, above.rfind('(')));
  const std::string_view call = past(line, " ");
  if (call.find('(') == std::string_view::npos) return file_of_place(call);
  return without_serial_numbers(up_to(up_to(call, " ("), "("));
}

/// Go's traces start with the calls that carried out the panic.
bool is_panic_machinery(std::string_view call) {
  return call.starts_with("panic(") || call.starts_with("runtime.") || call.starts_with("runtime/");
}

}  // namespace

void TraceDigester::take_exception(std::string_view line) {
  const std::string_view type = line.substr(0, line.find_first_of(": ("));
  if (type != digest_.exception &&
      digest_.other_types.find(digest_.exception) == std::string::npos) {
    digest_.other_types.append(digest_.other_types.empty() ? "" : ", ").append(digest_.exception);
  }
  digest_.exception = type;
  digest_.message = past(line, ": ");
}

const TraceDigest* TraceDigester::digest(std::string_view text) {
  const std::size_t first_end = text.find('\n');
  if (first_end == std::string_view::npos) return nullptr;
  digest_ = {.head = text.substr(0, first_end)};
  bool is_in_head = true;
  bool has_frames = false;
  bool awaits_frame = true;
  bool awaits_exception =
      false;  // Python names it below the frames, of which the last is innermost
  if (const std::string_view place = past(digest_.head, "' panicked at "); !place.empty()) {
    digest_.frame = file_of_place(place);
    has_frames = true;
    awaits_frame = false;
  }
  std::string above;
  for (std::size_t start = first_end + 1; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    std::string_view line = unwrapper_.unwrap(text.substr(start, end - start)).content;
    if (line.ends_with('\r')) line.remove_suffix(1);
    const LineShape shape = shape_of(line);
    if (shape == LineShape::frame) {
      has_frames = true;
      awaits_exception = unindented(line).starts_with("File \"");
      if (awaits_exception || (awaits_frame && !is_panic_machinery(above))) {
        digest_.frame = frame_name(line, above);
        awaits_frame = false;
      }
    } else if (line.starts_with("Caused by: ")) {
      take_exception(past(line, ": "));
      awaits_frame = true;
    } else if ((shape == LineShape::exception && (!has_frames || awaits_exception)) ||
               (shape == LineShape::other && awaits_exception)) {
      take_exception(line);
      awaits_exception = false;
    }
    is_in_head =
        is_in_head && (shape == LineShape::other || shape == LineShape::indented) && !has_frames;
    if (is_in_head) digest_.head = text.substr(0, end);
    above = line;
    start = end + 1;
  }
  return has_frames ? &digest_ : nullptr;
}

}  // namespace tfidf
