// For a job that keeps each record's time, and can give years to those that lack one only after it
// has seen them all:
//
//     while reading:  RecordTime time(*stamp.time, zone);  timeline.add(time);
//     in between:     timeline.merge(those of other threads);  timeline.finish();
//     afterwards:     zone.to_iso(timeline.instant_of(time, zone))
#pragma once

#include <cstdint>
#include <ctime>

#include "times/missing_year.hpp"
#include "times/time_zone.hpp"
#include "times/written_time.hpp"

namespace tfidf {

/// A record's time to the second, or no time, in eight bytes that can be copied to a file.
class RecordTime {
 public:
  RecordTime() = default;

  RecordTime(const WrittenTime& time, TimeZone& zone)
      : RecordTime(time.has_year ? zone.instant_of(time) : time.wall,
                   time.has_year ? 0 : time.offset.value_or(0),
                   time.has_year ? instant : (time.offset ? zoned_wall : local_wall)) {}

  bool empty() const { return kind() == none; }
  bool lacks_year() const { return kind() == zoned_wall || kind() == local_wall; }

  /// It must not be empty. One that has a year comes back in UTC.
  WrittenTime written() const {
    WrittenTime time{.wall = seconds(), .has_year = !lacks_year()};
    if (kind() != local_wall)
      time.offset = static_cast<int>(bits_ << (64 - offset_bits - kind_bits) >> (64 - offset_bits));
    return time;
  }

  /// Orders times that are not empty by what `written` gives: the wall time, and then the offset.
  bool is_written_before(RecordTime other) const {
    return seconds() != other.seconds() ? seconds() < other.seconds()
                                        : written().offset < other.written().offset;
  }

 private:
  static constexpr int none = 0, instant = 1, zoned_wall = 2, local_wall = 3;
  static constexpr int offset_bits = 19, kind_bits = 2;

  RecordTime(std::int64_t seconds, int offset, int kind)
      : bits_((seconds << offset_bits | (offset & ((1 << offset_bits) - 1))) << kind_bits | kind) {}

  std::int64_t seconds() const { return bits_ >> (offset_bits + kind_bits); }
  std::int64_t kind() const { return bits_ & ((1 << kind_bits) - 1); }

  /// Bit-fields would be stored in parts and then loaded whole, which stalls the processor.
  std::int64_t bits_ = none;
};

/// Turns the times of one input into instants. The order in which they are added does not matter.
class Timeline {
 public:
  void add(RecordTime time) {
    if (time.lacks_year()) missing_year_.add(time.written().wall);
  }
  void merge(const Timeline& other) { missing_year_.merge(other.missing_year_); }
  void finish(std::int64_t now = std::time(nullptr)) { missing_year_.decide(now); }

  /// The time must have been added, and must not be empty.
  std::int64_t instant_of(RecordTime time, TimeZone& zone) const {
    WrittenTime written = time.written();
    if (!written.has_year) written.wall = missing_year_.complete(written.wall);
    return zone.instant_of(written);
  }

 private:
  MissingYear missing_year_;
};

}  // namespace tfidf
