#include "times/written_time.hpp"

#include <fmt/format.h>

#include "support/text.hpp"
#include "times/time_cursor.hpp"

namespace tfidf {
namespace {

/// One --time-format that fits a date of numbers alone, and the time of day after it.
std::string format_to_suggest(std::string_view stamp) {
  TimeCursor in(stamp);
  if (in.digits_ahead().size() == 6) return "%y%m%d %H%M%S";
  if (in.digits_ahead().size() == 10) return "%Y%m%d%H";
  const bool clock_first = in.peek(in.digits_ahead().size()) == ':';
  constexpr std::string_view date_codes[] = {"%d", "%m", "%y"};
  constexpr std::string_view clock_codes[] = {"%H", "%M", "%S"};
  std::size_t date_fields = 0;
  std::size_t clock_fields = 0;
  std::string format;
  while (!in.rest().empty() && (clock_first ? date_fields : clock_fields) < 3) {
    const std::size_t digits = in.digits_ahead().size();
    const std::size_t letters = in.letters_ahead().size();
    if (digits == 0 && letters >= 3 && date_fields == 1) {
      format += "%b";
      ++date_fields;
      in.skip(letters);
    } else if (digits == 0) {
      format += in.peek();
      in.skip(1);
    } else {
      const bool starts_clock = date_fields == 3 || (digits <= 2 && in.peek(digits) == ':');
      const bool in_clock = clock_first ? format.empty() || format.ends_with(':')
                                        : clock_fields > 0 || (date_fields >= 2 && starts_clock);
      if (in_clock) {
        format += clock_fields < 3 ? clock_codes[clock_fields++] : "%f";
      } else {
        format += digits == 4 ? "%Y" : date_codes[date_fields];
        ++date_fields;
      }
      in.skip(digits);
    }
  }
  // The reader takes what follows the last code by itself: a fraction, AM or PM, and a zone.
  return format.substr(0, format.rfind('%') + 2);
}

}  // namespace

std::string explain_flaw(const Stamp& stamp) {
  const std::string text = excerpt(stamp.text);
  switch (stamp.flaw) {
    case StampFlaw::no_date:
      return fmt::format("the time {} has no date; choose another field with --time", text);
    case StampFlaw::ambiguous_order:
      return fmt::format(
          "the order of day, month and year in {} is ambiguous; give it with --time-format, such "
          "as '{}'",
          text, printable(format_to_suggest(stamp.text)));
    case StampFlaw::ambiguous_zone:
      return fmt::format(
          "the zone's name in {} has several meanings; set TZ to the zone that wrote it, such as "
          "TZ=Asia/Kolkata or TZ=America/Chicago",
          text);
    case StampFlaw::unknown_zone:
      return fmt::format(
          "the zone in {} is not known; set TZ to the zone that wrote it, and if need be spell out "
          "its name in --time-format",
          text);
    case StampFlaw::foreign_month:
      return fmt::format(
          "the month in {} is in another language; name it with --locale, such as --locale de",
          text);
    case StampFlaw::impossible:
      return fmt::format(
          "there is no such time as {}; mend it, or give its form with --time-format", text);
    case StampFlaw::other_format:
      return fmt::format("the time {} does not fit --time-format; give a format that does", text);
    case StampFlaw::unknown_form:
    case StampFlaw::none:
      break;
  }
  return fmt::format("cannot read all of the time {}; give its form with --time-format", text);
}

}  // namespace tfidf
