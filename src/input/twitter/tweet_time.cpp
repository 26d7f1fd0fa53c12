#include "input/twitter/tweet_time.hpp"

#include "input/times/time_cursor.hpp"
#include "input/times/written_time.hpp"

namespace tfidf {
namespace {

/// Both of Twitter's forms have the time of day in the same columns, and no zone by name.
bool has_layout_of_tweet_time(std::string_view text) {
  return text.size() >= 20 && text[13] == ':' && text[16] == ':' &&
         (text[4] == '-' || (text[3] == ' ' && text.size() == 30)) &&
         (text.back() == 'Z' || TimeCursor::is_digit(text.back()));
}

}  // namespace

std::optional<std::string> TweetTimeFormatter::to_iso(std::string_view time) const {
  const auto written = has_layout_of_tweet_time(time) ? parse_time(time) : std::nullopt;
  if (!written || !written->offset || !written->has_year) return std::nullopt;
  return zone_.to_iso(written->wall - *written->offset);
}

}  // namespace tfidf
