#include "times/time_reader.hpp"

#include <algorithm>
#include <ctime>

#include "times/calendar.hpp"
#include "times/missing_year.hpp"
#include "times/time_names.hpp"
#include "times/usual_forms.hpp"

namespace tfidf {
namespace {

constexpr std::size_t longest_head = 256;
constexpr std::size_t longest_stamp = 256;  // with the literal text of its --time-format

/// What stands between the start of a line and the place that a search has reached.
class LineHead {
 public:
  explicit LineHead(std::string_view line) : line_(line) {}

  /// Passes a run of letters.
  void add_word(std::size_t at, std::string_view word) {
    const std::size_t end = at + word.size();
    const bool is_plain = word.size() >= 2 && word[0] >= 'a' && (at == 0 || line_[at - 1] == ' ') &&
                          end < line_.size() && line_[end] == ' ';
    if (is_plain) {
      ++plain_words_;
      if (has_words_) after_plain_word_ = end + 1;
    }
    has_words_ = true;
  }

  bool has_words() const { return has_words_; }

  /// A logger's prefix may hold one plain word, such as a host or a user. Two are prose.
  bool has_ended(std::size_t at) const { return plain_words_ >= 2 || at > longest_head; }

  /// Whether a stamp at `at` is part of a sentence, as in "Expires on 2026-03-02 14:05".
  bool is_prose(std::size_t at) const { return has_ended(at) || at == after_plain_word_; }

 private:
  std::string_view line_;
  bool has_words_ = false;
  int plain_words_ = 0;
  std::size_t after_plain_word_ = std::string_view::npos;
};

/// The name that a value has in `name=value`, `"name": "value"` or `audit(value`, or nothing.
std::string_view key_before(std::string_view before) {
  const std::size_t end = before.find_last_not_of("\"=:( ") + 1;
  const std::string_view joint = before.substr(end);
  std::size_t start = end;
  while (start > 0 && TimeCursor::is_letter(before[start - 1])) --start;
  // A longer name, such as expiry_time, is not the record's own.
  while (start > 0 && (before[start - 1] == '_' || TimeCursor::is_letter(before[start - 1])))
    --start;
  const std::string_view key = before.substr(start, end - start);
  const bool is_key = joint.find('=') != std::string_view::npos || joint.starts_with("\":") ||
                      key == "audit" || key == "ts" || key == "time" || key == "timestamp";
  return is_key ? key : std::string_view();
}

bool is_time_key(std::string_view key) {
  constexpr std::string_view keys[] = {"t",    "ts",       "time",    "timestamp",
                                       "date", "datetime", "asctime", "audit"};
  return std::ranges::any_of(keys, [&](std::string_view known) {
    return std::ranges::equal(key, known, [](char a, char b) { return (a | 0x20) == b; });
  });
}

/// In a line, a long number is usually an id. It can be a time only if it falls in 2001 to 2033.
bool could_be_epoch(std::string_view digits) {
  return digits.size() >= 10 && digits.size() <= 19 && digits.size() % 3 == 1 && digits[0] == '1';
}

/// Whether the token at `at` goes on from a number before it, as in 10.1.2.30 or a MAC address.
bool continues_number(std::string_view line, std::size_t at) {
  return at >= 2 && (line[at - 1] == '.' || line[at - 1] == ':') &&
         TimeCursor::is_digit(line[at - 2]) && !TimeCursor::is_digit(TimeCursor(line).peek(at + 2));
}

/// Whether nothing follows a field's time but the name of the zone whose offset it has, as in
/// "+0100 (CET)", "+01:00[Europe/Paris]" or Go's "+0100 CET m=+0.1".
bool ends_field(TimeCursor in, const TimeParts& parts) {
  in.take_spaces();
  if (in.rest().empty()) return true;
  if (!parts.offset) return false;
  if (in.take_any("([") != 0) return true;
  if (TimeParts same; !take_offset(in, same)) in.skip(in.letters_ahead().size());
  return in.rest().empty() || in.take(" m=");
}

std::string_view without_outer_spaces(std::string_view text) {
  if (!text.empty() && text.front() > ' ' && text.back() > ' ') return text;
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) return {};
  return text.substr(start, text.find_last_not_of(" \t\r\n") + 1 - start);
}

/// "2026030214" is an hour of that day, or else a second in 2034.
bool could_be_compact_hour(std::string_view value) {
  TimeCursor in(value);
  if (value.size() != 10 || !value.starts_with("20") || in.digits_ahead() != value) return false;
  const int year = in.take_digits(4);
  const int month = in.take_digits(2);
  const int day = in.take_digits(2);
  return midnight_of(year, month, day) && in.take_digits(2) < 24;
}

}  // namespace

TimeReader::TimeReader(const TimeRules& rules) : now_(std::time(nullptr)) {
  if (rules.format) format_.emplace(*rules.format);
  if (rules.zone) zone_ = *rules.zone;
  if (rules.locale) months_ = MonthNames(*rules.locale);
}

StampFlaw TimeReader::resolve_zone_name(const TimeParts& parts, WrittenTime& time) {
  const std::int64_t wall = in_nearest_year(time, now_).wall;
  time.offset = zone_.offset_named(parts.zone_name, wall);
  if (time.offset) return StampFlaw::none;
  const ZoneName* const name = find_zone_name(parts.zone_name);
  if (name == nullptr) return StampFlaw::unknown_zone;
  switch (name->meaning) {
    case ZoneName::Meaning::fixed:
      time.offset = 60 * name->minutes;
      break;
    case ZoneName::Meaning::by_date:
      if (other_zone_name_ != name->zone) other_zone_ = TimeZone::named(name->zone);
      other_zone_name_ = name->zone;
      if (other_zone_) time.offset = other_zone_->offset_named(name->name, wall);
      break;
    case ZoneName::Meaning::several:
      if (!parts.is_mail || name->name != "CST") return StampFlaw::ambiguous_zone;
      time.offset = -6 * 3600;
      break;
  }
  return time.offset ? StampFlaw::none : StampFlaw::unknown_zone;
}

Stamp TimeReader::resolve(std::string_view text, const TimeParts& parts) {
  if (parts.flaw != StampFlaw::none) return {.text = text, .flaw = parts.flaw};
  const bool has_year = parts.year != TimeParts::no_year;
  const auto midnight =
      midnight_of(has_year ? parts.year : WrittenTime::stand_in_year, parts.month, parts.day);
  const bool ends_day = parts.hour == 24 && parts.minute == 0 && parts.second == 0;
  if (!midnight || (parts.hour > 23 && !ends_day) || parts.minute > 59 || parts.second > 60) {
    return {.text = text, .flaw = StampFlaw::impossible};
  }
  // A leap second stays in its minute.
  const int seconds = 3600 * parts.hour + 60 * parts.minute + std::min(parts.second, 59);
  WrittenTime time{*midnight + seconds, parts.offset, has_year, parts.nanoseconds};
  if (!time.offset && !parts.zone_name.empty()) {
    const StampFlaw flaw = resolve_zone_name(parts, time);
    if (flaw != StampFlaw::none) return {.text = text, .flaw = flaw};
  }
  return {text, time};
}

Stamp TimeReader::parse_usual_form(std::string_view value) {
  TimeCursor in(value);
  TimeParts parts;
  if (!take_usual_form(in, TimeContext::field, months_, parts)) {
    if (!take_epoch(in, parts) || !in.rest().empty()) return {};
    if (could_be_compact_hour(value)) parts.flaw = StampFlaw::ambiguous_order;
  } else if (parts.flaw == StampFlaw::none && !ends_field(in, parts)) {
    in.take_spaces();
    const bool is_name = parts.has_clock && !parts.offset && parts.zone_name.empty() &&
                         in.letters_ahead() == in.rest();
    if (!is_name) return {.text = value, .flaw = StampFlaw::unknown_form};
    parts.zone_name = in.rest();
  }
  return resolve(value, parts);
}

Stamp TimeReader::parse(std::string_view value) {
  value = without_outer_spaces(value);
  if (!format_) return parse_usual_form(value);
  TimeCursor in(value);
  TimeParts parts;
  if (format_->take(in, months_, parts) && ends_field(in, parts)) return resolve(value, parts);
  if (!parse_usual_form(value).found()) return {};
  return {.text = value, .flaw = StampFlaw::other_format};
}

Stamp TimeReader::search_by_format(const TimeFormat& format, std::string_view line) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == ' ' || (format.starts_with_code() && !TimeCursor::starts_token(line, at))) {
      continue;
    }
    const TimeCursor start(line.substr(at, longest_stamp));
    TimeCursor in = start;
    if (TimeParts parts; format.take(in, months_, parts)) return resolve(in.since(start), parts);
  }
  return {};
}

Stamp TimeReader::search(std::string_view line, bool head_only) {
  LineHead head(line);
  // An indented line goes on with the message above it, whose time it shares.
  const bool takes_message = !head_only && !line.starts_with(' ') && !line.starts_with('\t');
  Stamp fallback;
  for (std::size_t at = 0; at < line.size() && !(head_only && head.has_ended(at));) {
    const TimeCursor start(line.substr(at));
    const std::string_view digits = start.digits_ahead();
    const std::string_view word = digits.empty() ? start.word_ahead() : std::string_view();
    if (digits.empty() && word.empty()) {
      for (++at; at < line.size() && (line[at] & 0xC0) == 0x80;) ++at;  // one whole character
      continue;
    }
    if (word.starts_with('m') && at > 0 && TimeCursor::starts_token(line, at + 1)) {
      ++at;  // the end of a colour code
      continue;
    }
    TimeCursor in = start;
    TimeParts parts;
    // English months have a capital, except in prose: "it may 5 ...".
    const bool may_start =
        (word.empty() || word[0] < 'a' || !head.has_words() || !months_.empty()) &&
        TimeCursor::starts_token(line, at) && !continues_number(line, at);
    const bool is_usual = may_start && take_usual_form(in, TimeContext::line, months_, parts);
    if (is_usual || (may_start && could_be_epoch(digits) && take_epoch(in, parts))) {
      const std::string_view key = head.has_words() ? key_before(line.substr(0, at)) : "";
      const bool is_own = !head.has_words() || is_time_key(key) ||
                          (is_usual && parts.has_clock && key.empty() && !head.is_prose(at));
      const bool is_dated = parts.flaw != StampFlaw::no_date;
      if (is_own && is_dated) return resolve(in.since(start), parts);
      // A time of day alone yields to a whole stamp in the head, but not to one in the message.
      if (!fallback.found() && (is_own || (is_usual && takes_message))) {
        const Stamp stamp = resolve(in.since(start), parts);
        if (is_own || stamp.time) fallback = stamp;
      }
      at += in.since(start).size();
      continue;
    }
    if (!word.empty()) head.add_word(at, word);
    at += digits.size() + word.size();
  }
  return fallback;
}

Stamp TimeReader::find_in_head(std::string_view line) {
  return format_ ? search_by_format(*format_, line.substr(0, longest_head)) : search(line, true);
}

Stamp TimeReader::find(std::string_view line) {
  return format_ ? search_by_format(*format_, line) : search(line, false);
}

}  // namespace tfidf
