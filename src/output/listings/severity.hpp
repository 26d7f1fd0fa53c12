#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tfidf {

/// A log record's level, in order of urgency. A record with no level may be a crash, so it ranks
/// above one that calls itself harmless. Baselines store these numbers.
enum class Severity : std::uint8_t { debug, info, none, warn, error, fatal };

inline constexpr std::size_t severity_count = 6;

/// Empty for `none`.
constexpr std::string_view name_of(Severity severity) {
  constexpr std::array<std::string_view, severity_count> names{"debug", "info",  "",
                                                               "warn",  "error", "fatal"};
  return names[static_cast<std::size_t>(severity)];
}

}  // namespace tfidf
