#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "times/written_time.hpp"

namespace tfidf {

/// The zone that $TZ names, or else UTC. Each thread needs its own. calendar.hpp explains instants
/// and wall times.
class TimeZone {
 public:
  TimeZone();

  /// A zone of the tz database, or nothing if the system lacks it.
  static std::optional<TimeZone> named(std::string_view name);

  /// Throws `Error` if $TZ names a zone that the system lacks, which would be taken for UTC.
  static void check_exists();

  /// Seconds east of UTC.
  int offset_at(std::int64_t instant);

  /// When the clocks show a wall time. The two differ only where the clocks were set back. For a
  /// time that they skipped, both are the instant at which they were set forward.
  struct Instants {
    std::int64_t first;
    std::int64_t last;
  };
  Instants instants_of(std::int64_t wall);

  /// The time must have a year. With no zone of its own it is in this one, and in the first of two
  /// hours that the clocks show alike.
  std::int64_t instant_of(const WrittenTime& time) {
    return time.offset ? time.wall - *time.offset : instants_of(time.wall).first;
  }

  /// The offset for which this zone uses an abbreviation, around that wall time.
  std::optional<int> offset_named(std::string_view abbreviation, std::int64_t wall);

  /// Such as "2026-03-02T14:05:00Z" or "2026-03-02T23:05:00+09:00".
  std::string to_iso(std::int64_t instant) const;

 private:
  struct Rules;

  struct Period {
    int offset = 0;
    std::string_view abbreviation;  ///< the libraries keep the text until the program ends
  };

  /// The periods during one day of UTC. No zone changes twice in a day.
  struct Day {
    std::int64_t start = std::numeric_limits<std::int64_t>::min();
    std::int64_t change = 0;
    Period before;
    Period after;
  };

  Period look_up(std::int64_t instant) const;
  const Period& period_at(std::int64_t instant);
  std::int64_t find_change(std::int64_t before, std::int64_t after) const;

  std::shared_ptr<const Rules> rules_;  ///< null for UTC
  std::vector<Day> days_;               ///< a cache, since a look-up costs more than reading a time
};

}  // namespace tfidf
