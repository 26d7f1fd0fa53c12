#include "analyses/patterns/record_masker.hpp"

#include <algorithm>
#include <array>

#include "input/bytes/search.hpp"
#include "input/logs/ascii.hpp"
#include "text/logs/control_codes.hpp"

namespace tfidf {
namespace {

/// False for a part of a path that looks like an id. A version, such as `v2`, is none.
bool may_be_constant(std::string_view segment) {
  constexpr std::size_t longest = 40;
  if (segment.size() == 2 && segment[0] == 'v') return true;
  return !segment.empty() && segment.size() <= longest &&
         std::ranges::none_of(segment,
                              [](char byte) { return ascii::is_digit(byte) || byte == '%'; });
}

/// Whether digits could spell a character: as in rsyslog's `#012`, or in a later line of the record
/// that is wrapped in JSON.
bool may_have_number_escapes(std::string_view text) {
  const std::size_t first = find_any(text, 0, '#', '\n');
  return find_any(text, first, '#', '{') < text.size();
}

}  // namespace

Severity severity_of(std::optional<LogLevel> level) {
  using enum Severity;
  constexpr std::array of_level{debug, info, warn, error, fatal};
  return level ? of_level[static_cast<std::size_t>(*level)] : none;
}

[[gnu::noinline]] LineMasker& RecordMasker::mask(std::string_view text, bool may_be_request,
                                                 RecordClass& record_class) {
  text = without_control_codes(text, cleaned_);
  // Colour codes that were written as text, such as `#033[31m`, hide a level from the reader.
  if (record_class.severity == Severity::none && text.data() == cleaned_.data()) {
    record_class.severity = severity_of(find_level(text));
  }
  line_.start();
  const TraceDigest* const trace = digester_.digest(text);
  is_plain_ = !may_be_request && trace == nullptr && text.data() != cleaned_.data() &&
              !may_have_number_escapes(text);
  if (const auto request =
          may_be_request && trace == nullptr ? read_access_line(text) : std::nullopt) {
    record_class.is_request = true;
    record_class.status_class = request->status[0] - '0';
    if (record_class.severity == Severity::none) {
      record_class.severity = severity_of(level_of_status(request->status));
    }
    add_request(*request, text);
    return line_;
  }
  const int status_class = line_.add(trace != nullptr ? trace->head : text);
  if (record_class.status_class == 0) record_class.status_class = status_class;
  if (trace != nullptr) add_trace(*trace);
  return line_;
}

void RecordMasker::add_request(const AccessLine& request, std::string_view text) {
  constexpr int deepest = 4;
  line_.add_kept(request.method.empty() ? "-" : request.method);
  line_.add_punctuation(" ");
  std::string_view path = request.path.substr(0, request.path.find('?'));
  if (path == "/") {
    line_.add_kept(path);
  } else if (!path.starts_with('/')) {
    line_.add_value(path);
  } else {
    std::size_t unignored = line_.before_ignored(path, text).size();
    for (int depth = 0; path.size() > 1; ++depth) {
      line_.add_punctuation("/");
      const std::string_view segment = path.substr(1, path.find('/', 1) - 1);
      if (depth == deepest || segment.size() >= unignored || !may_be_constant(segment)) {
        line_.add_value(path.substr(1));
        break;
      }
      line_.add_kept(segment);
      path.remove_prefix(segment.size() + 1);
      unignored -= segment.size() + 1;
    }
  }
  line_.add_punctuation(" ");
  line_.add_kept(request.status);
  line_.add_kept_matches(text);
}

void RecordMasker::add_trace(const TraceDigest& trace) {
  if (!trace.exception.empty()) {
    line_.add_punctuation("\n");
    line_.add_kept(trace.exception);
    if (!trace.message.empty()) {
      line_.add_punctuation(": ");
      line_.add_value(trace.message);
    }
  }
  line_.add_punctuation("\n");
  line_.add_kept("at " + trace.frame);
  if (trace.other_types.empty()) return;
  line_.add_punctuation("\n");
  line_.add_kept("with " + trace.other_types);
}

}  // namespace tfidf
