// Where a record's time comes from, for --since, --until and the analyses that need it.
#pragma once

#include <optional>
#include <string_view>

#include "input/reader.hpp"
#include "times/time_range.hpp"
#include "times/time_reader.hpp"

namespace tfidf {

/// The field of --time, or else the usual ones.
FieldRequest time_field_request(const InputOptions& options);

/// Nothing unless the source has a zone of its own. Throws `Error` if the system lacks that zone.
std::optional<TimeZone> zone_of(const DocumentSource& source);

/// Nothing without --since and --until. Throws `UsageError`.
std::optional<TimeRange> time_range_of(const InputOptions& options);

/// Reads records' times for a job that cannot do with a wrong one. Each thread needs its own.
class RecordTimes {
 public:
  RecordTimes(const TimeRules& rules, const std::optional<TimeRange>& range)
      : reader_(rules), range_(range) {}

  /// These throw `Error` for a stamp that cannot be read exactly. If there is a range, a time with
  /// no year gets the nearest.
  std::optional<WrittenTime> in_field(std::string_view value) {
    return exact(reader_.parse(value));
  }
  std::optional<WrittenTime> in_text(std::string_view text) { return exact(reader_.find(text)); }

  bool is_in_range(const WrittenTime& time) { return !range_ || range_->contains(time, zone()); }
  TimeZone& zone() { return reader_.zone(); }

 private:
  std::optional<WrittenTime> exact(const Stamp& stamp) const;

  TimeReader reader_;
  std::optional<TimeRange> range_;
};

}  // namespace tfidf
