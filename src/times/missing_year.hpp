#pragma once

#include <bitset>
#include <cstdint>

#include "times/written_time.hpp"

namespace tfidf {

/// Gives a year to times that have none, as in syslog. It looks only at which days of the calendar
/// occur, so their order does not matter: the log is taken to end before the longest stretch of
/// days with no record, and as recently as it can. Wall times are in `WrittenTime::stand_in_year`.
class MissingYear {
 public:
  void add(std::int64_t wall) { days_.set(day_in_year(wall)); }
  void merge(const MissingYear& other) { days_ |= other.days_; }

  /// Call it after the last `add`. `now` is an instant.
  void decide(std::int64_t now);

  /// The same wall time in its own year. It must have been added.
  std::int64_t complete(std::int64_t wall) const;

 private:
  static constexpr int days_in_year = 366;
  static int day_in_year(std::int64_t wall);
  int days_unused_after(int day) const;
  int year_of(int day) const { return day <= last_day_ ? last_year_ : last_year_ - 1; }

  std::bitset<days_in_year> days_;
  int last_day_ = 0;
  int last_year_ = 0;
};

/// Gives a time with no year the one that puts it nearest to `instant`, as --since does.
WrittenTime in_nearest_year(WrittenTime time, std::int64_t instant);

}  // namespace tfidf
