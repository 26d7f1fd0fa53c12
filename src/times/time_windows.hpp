#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "times/time_zone.hpp"

namespace tfidf {

/// The seconds in "90s", "5m", "6h", "1d" or "2w". Nothing for other text, 0 or over a century.
std::optional<std::int64_t> parse_duration(std::string_view text);

/// The instant at which the window that holds `instant` starts. Windows follow the zone's clocks,
/// so a day may have 23 or 25 hours, and an hour that comes twice is two windows. Those shorter
/// than a day start again at each midnight. Longer ones count from 1970, and weeks from a Monday.
std::int64_t window_start(std::int64_t instant, std::int64_t length, TimeZone& zone);

}  // namespace tfidf
