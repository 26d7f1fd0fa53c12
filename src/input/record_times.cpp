#include "input/record_times.hpp"

namespace tfidf {

FieldRequest time_field_request(const InputOptions& options) {
  if (options.time) return {"--time", *options.time};
  return {"--time",
          "created_at",
          {"created_utc", "createdAt", "timestamp", "@timestamp", "time", "ts", "date",
           "__REALTIME_TIMESTAMP"}};
}

std::optional<TimeZone> zone_of(const DocumentSource& source) {
  if (!source.zone) return std::nullopt;
  auto zone = TimeZone::named(*source.zone);
  if (!zone)
    fail("this system lacks the time zone {}; install tzdata, or convert the times to UTC",
         *source.zone);
  return zone;
}

std::optional<TimeRange> time_range_of(const InputOptions& options) {
  if (!options.since && !options.until) return std::nullopt;
  return TimeRange(options.since, options.until);
}

std::optional<WrittenTime> RecordTimes::exact(const Stamp& stamp) const {
  if (stamp.is_refused()) throw Error(explain_flaw(stamp));
  if (range_ && stamp.time && !stamp.time->has_year) return range_->with_year(*stamp.time);
  return stamp.time;
}

}  // namespace tfidf
