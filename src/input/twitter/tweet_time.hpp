#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "input/times/time_zone.hpp"

namespace tfidf {

/// Rewrites Twitter's times as ISO 8601, in the zone that $TZ names or else in UTC.
class TweetTimeFormatter {
 public:
  /// Accepts "Sun Aug 31 00:29:15 +0000 2014" or "2014-08-31T00:29:15.000Z". Returns nothing for
  /// any other text.
  std::optional<std::string> to_iso(std::string_view time) const;

 private:
  TimeZone zone_;
};

}  // namespace tfidf
