#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tfidf {

/// A time as a text gives it. `TimeZone::instant_of` makes it an instant, once it has a year.
struct WrittenTime {
  /// A leap year, in which a time is placed until its own year is known.
  static constexpr int stand_in_year = 2000;

  std::int64_t wall = 0;        ///< whole seconds; see calendar.hpp
  std::optional<int> offset{};  ///< seconds east of UTC, if the text has a zone
  bool has_year = true;
  int nanoseconds = 0;
};

/// Why a stamp cannot be read exactly.
enum class StampFlaw : std::uint8_t {
  none,
  no_date,          ///< 14:05:09 alone
  ambiguous_order,  ///< 03/04/2026
  ambiguous_zone,   ///< IST, unless $TZ has it
  unknown_zone,
  foreign_month,  ///< 01/Mai/2025 without --locale
  impossible,     ///< 30 February, or 25 o'clock
  unknown_form,   ///< only a part of it could be read
  other_format,   ///< it does not fit --time-format
};

/// The part of a text that states a time. There are three outcomes: no stamp, a stamp with its
/// time, and a stamp with a flaw.
struct Stamp {
  std::string_view text{};  ///< inside the text that was searched; empty if that has no stamp
  std::optional<WrittenTime> time{};
  StampFlaw flaw = StampFlaw::none;

  bool found() const { return !text.empty(); }

  /// Whether a job that needs times must fail. A time of day alone is left out, like no stamp.
  bool is_refused() const { return flaw != StampFlaw::none && flaw != StampFlaw::no_date; }
};

/// The cause and the remedy of a stamp's flaw, for an error that the caller gives a place.
std::string explain_flaw(const Stamp& stamp);

}  // namespace tfidf
