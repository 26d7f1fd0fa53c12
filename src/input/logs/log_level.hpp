// The severity of a log record, in all the ways that loggers spell it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace tfidf {

/// In order of severity.
enum class LogLevel : std::uint8_t { debug, info, warn, error, fatal };

/// The value of the field `level`. It is padded.
std::string_view name_of(LogLevel level);

/// Reads a word such as `WARNING` in any case, a letter such as `W`, or pino's or syslog's number.
std::optional<LogLevel> parse_level(std::string_view text);

LogLevel level_of_status(std::string_view http_status);

/// The level in the header of a plain line, which is what the logger wrote before the message.
std::optional<LogLevel> find_level(std::string_view line);

struct PlacedLevel {
  LogLevel level;
  std::size_t start;  ///< of its word or letter
};

/// Likewise, for a line with no colour codes. It finds no level that is part of a leading code.
std::optional<PlacedLevel> locate_level(std::string_view line);

}  // namespace tfidf
