#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "tfidf/window_length.hpp"
#include "times/time_zone.hpp"

namespace tfidf {

/// Whether it is from a second to a century.
bool is_valid_length(WindowLength length);

/// "90s", "5m", "6h", "1d", "2w", "3mo" or "1y". Nothing for other text or an invalid length.
std::optional<WindowLength> parse_window_length(std::string_view text);

/// The instant at which the window that holds `instant` starts. Windows follow the zone's clocks,
/// so a day may have 23 or 25 hours, and an hour that comes twice is two windows. Those shorter
/// than a day start again at each midnight. Days count from 1970, and weeks from a Monday. Months
/// count from the year 0, so three make a quarter and 120 a decade.
std::int64_t window_start(std::int64_t instant, WindowLength length, TimeZone& zone);

}  // namespace tfidf
