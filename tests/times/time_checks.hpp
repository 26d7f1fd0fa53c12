#pragma once

#include <cstdlib>
#include <string>

#include "times/time_reader.hpp"

namespace tfidf::testing {

/// In UTC. It ends in "Z" only if the text had a zone, and starts with "?" if it had no year.
inline std::string spelled(const std::optional<WrittenTime>& time) {
  if (!time) return "none";
  std::string text = TimeZone().to_iso(time->wall - time->offset.value_or(0));
  if (!time->offset) text.pop_back();
  return time->has_year ? text : '?' + text.substr(4);
}

inline std::optional<WrittenTime> parse_time(std::string_view value, const TimeRules& rules = {}) {
  return TimeReader(rules).parse(value).time;
}

inline std::optional<WrittenTime> find_time(std::string_view line, const TimeRules& rules = {}) {
  return TimeReader(rules).find(line).time;
}

inline std::int64_t instant_of(const std::string& text) {
  const WrittenTime time = parse_time(text).value();
  return time.wall - time.offset.value_or(0);
}

struct ScopedZone {
  explicit ScopedZone(const char* name) { setenv("TZ", name, 1); }
  ~ScopedZone() { unsetenv("TZ"); }
};

}  // namespace tfidf::testing
