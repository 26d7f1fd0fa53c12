#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>

namespace tfidf {

/// The zone that $TZ names, or else UTC. Each thread needs its own. calendar.hpp explains instants
/// and wall times.
class TimeZone {
 public:
  TimeZone();

  /// Throws `Error` if $TZ names a zone that the system lacks, which libc would take for UTC.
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

  /// Such as "2026-03-02T14:05:00Z" or "2026-03-02T23:05:00+09:00".
  std::string to_iso(std::int64_t instant) const;

 private:
  /// The offsets during one day of UTC. No zone changes twice in a day.
  struct Day {
    std::int64_t start = std::numeric_limits<std::int64_t>::min();
    std::int64_t change = 0;
    int before = 0;
    int after = 0;
  };

  int ask_libc(std::int64_t instant) const;
  std::int64_t find_change(std::int64_t before, std::int64_t after) const;

  bool local_;
  std::array<Day, 512> days_;  ///< a cache, because libc takes one lock for all threads
};

}  // namespace tfidf
