#include "times/time_range.hpp"

#include <numeric>

#include "support/error.hpp"
#include "support/text.hpp"
#include "times/missing_year.hpp"
#include "times/time_reader.hpp"

namespace tfidf {

Moment parse_moment(std::string_view option, std::string_view text) {
  TimeZone::check_exists();
  // ISO 8601 may stop at the year, the month or the hour.
  std::string whole(text);
  if (TimeCursor(text).digits_ahead().size() == 4) {
    if (whole.size() == 4) whole += "-01";
    if (whole.size() == 7 && whole[4] == '-') whole += "-01";
    if (whole.size() == 13 && (whole[10] == 'T' || whole[10] == ' ')) whole += ":00";
  }
  TimeReader reader;
  const Stamp stamp = reader.parse(whole);
  if (stamp.flaw == StampFlaw::ambiguous_zone) {
    fail<UsageError>(
        "{} \"{}\": the zone's name has several meanings; give an offset such as +05:30", option,
        excerpt(text));
  }
  if (!stamp.time || !stamp.time->has_year) {
    fail<UsageError>(
        "{} \"{}\": expected an ISO 8601 date or time, such as 2026-03-02, '2026-03-02 14:05' or "
        "2026-03-02T14:05:09Z",
        option, excerpt(text));
  }
  return {reader.zone().instant_of(*stamp.time), stamp.time->nanoseconds};
}

TimeRange::TimeRange(const std::optional<std::string>& since,
                     const std::optional<std::string>& until) {
  if (since) since_ = parse_moment("--since", *since);
  if (until) until_ = parse_moment("--until", *until);
  if (since && until && since_ >= until_) {
    fail<UsageError>(
        "--since {} is not before --until {}, so no record could pass; give a later --until",
        excerpt(*since), excerpt(*until));
  }
  middle_ = std::midpoint(since_.value_or(until_.value_or(Moment())).instant,
                          until_.value_or(since_.value_or(Moment())).instant);
}

WrittenTime TimeRange::with_year(const WrittenTime& time) const {
  return in_nearest_year(time, middle_);
}

bool TimeRange::contains(const WrittenTime& time, TimeZone& zone) const {
  const Moment moment{zone.instant_of(time), time.nanoseconds};
  return (!since_ || moment >= *since_) && (!until_ || moment < *until_);
}

}  // namespace tfidf
