#include "text/logs/log_values.hpp"

#include "text/tokenizers/short_words.hpp"

namespace tfidf {
namespace {

// A program picks one of these units to suit the size of a number, so the unit is masked with it.
constexpr ShortWords scaled_units{"b",    "kb",     "mb",      "gb",   "tb",     "pb",      "kib",
                                  "mib",  "gib",    "tib",     "byte", "bytes",  "ns",      "us",
                                  "ms",   "s",      "sec",     "secs", "second", "seconds", "min",
                                  "mins", "minute", "minutes", "hour", "hours"};

const char* skip_hex(const char* at) {
  return skip_bytes<utf8::is_hex>(at);
}
const char* skip_alphanumerics(const char* at) {
  return skip_bytes<utf8::is_alphanumeric>(at);
}

const char* skip_port(const char* at) {
  const char* end = *at == ':' ? number_of(1, 5, at + 1) : nullptr;
  return end != nullptr ? end : at;
}

const char* ipv4_end(const char* at) {
  for (int group = 0; group < 4; ++group) {
    if (group > 0 && *at++ != '.') return nullptr;
    at = number_of(1, 3, at);
    if (at == nullptr) return nullptr;
  }
  return utf8::is_letter(*at) || (*at == '.' && utf8::is_digit(at[1])) ? nullptr : at;
}

const char* uuid_end(const char* at) {
  for (const int size : {8, 4, 4, 4}) {
    if (skip_hex(at) != at + size || at[size] != '-') return nullptr;
    at += size + 1;
  }
  return skip_hex(at) == at + 12 ? at + 12 : nullptr;
}

/// Returns the end of a MAC address or key fingerprint, or null. Either is six or more pairs of hex
/// digits, and the first pair is at `at`.
const char* mac_end(const char* at) {
  const char separator = at[2];
  int pairs = 1;
  for (at += 2; *at == separator && utf8::is_hex(at[1]) && utf8::is_hex(at[2]); at += 3) {
    if (utf8::is_alphanumeric(at[3])) break;
    ++pairs;
  }
  return pairs >= 6 ? at : nullptr;
}

/// Returns the end of an IPv6 address, or null. `shortened` says that "::" stands before `at`.
const char* ipv6_end(const char* at, bool shortened) {
  constexpr int full_groups = 8;
  int groups = 0;
  bool has_digit = false;
  const char* end = nullptr;
  while (groups < full_groups) {
    if (const char* mapped = shortened ? ipv4_end(at) : nullptr) return mapped;
    const char* after = skip_hex(at);
    if (after == at || after - at > 4 || utf8::is_letter(*after)) break;
    for (; at < after; ++at) has_digit |= utf8::is_digit(*at);
    ++groups;
    end = at;
    if (*at++ != ':') break;
    if (*at == ':' && !shortened) {
      shortened = true;
      end = ++at;
    }
  }
  // Requiring a digit keeps a C++ name such as `abc::def` from being taken for an address.
  return groups == full_groups || (shortened && has_digit) ? end : nullptr;
}

LogValue match_ipv6(const char* floor, const char* start) {
  const bool shortened = start - floor >= 2 && start[-1] == ':' && start[-2] == ':' &&
                         (start - floor == 2 || !utf8::is_alphanumeric(start[-3]));
  const char* end = ipv6_end(start, shortened);
  if (end == nullptr) return {};
  if (*end == '%' && utf8::is_alphanumeric(end[1])) end = skip_alphanumerics(end + 1);
  return {start, skip_port(end + (*end == ']')), ValueKind::ip};
}

/// Returns the end of the number at `at`, including its fraction, exponent and unit.
const char* number_end(const char* at) {
  while (true) {
    at = skip_alphanumerics(at);
    const bool exponent =
        (*at == '-' || *at == '+') && utf8::caseless(at[-1]) == 'e' && utf8::is_digit(at[-2]);
    if ((*at == '.' && utf8::is_digit(at[1])) || (*at == ',' && number_of(3, 3, at + 1)) ||
        (exponent && number_of(1, 3, at + 1))) {
      ++at;
    } else {
      break;
    }
  }
  if (!utf8::is_digit(at[-1])) return at;
  const char* unit = at + (*at == ' ');
  if (unit[0] == "μ"[0] && unit[1] == "μ"[1] && unit[2] == 's') return unit + 3;
  const char* end = scaled_units.match(unit);
  return end != nullptr && *end != '=' && *end != '_' && utf8::is_ascii(*end) ? end : at;
}

/// Handles letters followed by digits. In a name such as `node17` only the number is a value. If
/// letters and digits keep alternating, the whole run is an id.
LogValue match_in_name(const char* start, const char* digit) {
  const char* digits_end = skip_digits(digit);
  const char* letters_end = skip_letters(digits_end);
  if (utf8::is_digit(*letters_end)) return {start, skip_alphanumerics(letters_end)};
  if (looks_random(utf8::between(start, letters_end))) return {start, letters_end};
  constexpr std::ptrdiff_t shortest_word = 4;
  return {digit, letters_end - digits_end >= shortest_word ? digits_end : number_end(digit)};
}

/// klog writes the severity, month and day as one word before the time: `E0305 21:01:00.123`.
LogValue match_klog_time(const char* start, const char* digit) {
  if (std::string_view("iwef").find(utf8::caseless(*start)) == std::string_view::npos) return {};
  const char* day_end = number_of(4, 4, digit);
  if (day_end == nullptr || *day_end != ' ') return {};
  const char* hour_end = number_of(2, 2, day_end + 1);
  if (hour_end == nullptr || *hour_end != ':') return {};
  return {digit, match_time(day_end, day_end + 1).end, ValueKind::time};
}

LogValue match_number(const char* floor, const char* start) {
  const char* end = number_end(start);
  return {start, *end == '-' ? skip_pod_suffix(floor, start, end) : end};
}

}  // namespace

LogValue match_address_or_uuid(const char* floor, const char* start, const char* group_end) {
  const char separator = *group_end;
  const std::ptrdiff_t size = group_end - start;
  if (separator == '-' && size == 8) {
    if (const char* end = uuid_end(start)) return {start, end, ValueKind::uuid};
  }
  if ((separator == '-' || separator == ':') && size == 2) {
    if (const char* end = mac_end(start)) return {start, end, ValueKind::ip};
  }
  const bool by_colon = separator == ':' || (start - floor >= 2 && start[-2] == ':');
  return by_colon && size <= 4 ? match_ipv6(floor, start) : LogValue{};
}

const char* bare_colour_end(const char* start) {
  const char* first_end = number_of(1, 2, start);
  const char* at = first_end;
  while (at != nullptr && *at == ';') at = number_of(1, 3, at + 1);
  if (at == nullptr || *at != 'm' || scaled_units.match(at) != nullptr) return nullptr;
  const std::string_view first = utf8::between(start, first_end);
  if (at != first_end || first == "0" || first == "00") return at + 1;
  const bool is_style = first == "1" || (first.size() == 2 && (first[0] == '3' || first[0] == '9'));
  return is_style && (utf8::is_letter(at[1]) || at[1] == '[' || number_of(4, 4, at + 1)) ? at + 1
                                                                                         : nullptr;
}

LogValue match_log_value(const char* floor, const char* start, const char* digit) {
  if (start[0] == '0' && utf8::caseless(start[1]) == 'x' && utf8::is_hex(start[2])) {
    return {start, skip_alphanumerics(start), ValueKind::hex};
  }
  const char* hex_end = skip_hex(start);
  if (*hex_end == ';' || *hex_end == 'm') {
    const char* end = start > floor && start[-1] == '[' ? bare_colour_end(start) : nullptr;
    if (end != nullptr) return {start, end, ValueKind::colour};
  }
  const bool all_hex = !utf8::is_letter(*hex_end);
  if (all_hex) {
    if (const LogValue value = match_address_or_uuid(floor, start, hex_end); value.end)
      return value;
    if (kind_of_bare_hex(hex_end - start) == ValueKind::hex)
      return {start, hex_end, ValueKind::hex};
  }
  if (start != digit) {
    if (const LogValue value = digit == start + 1 ? match_klog_time(start, digit) : LogValue{};
        value.end)
      return value;
    return all_hex ? match_number(floor, start) : match_in_name(start, digit);
  }

  if (*hex_end == '.') {
    if (const char* end = ipv4_end(start)) return {start, skip_port(end), ValueKind::ip};
  }
  if (const LogValue value = match_time(floor, start); value.end) return value;
  return match_number(floor, start);
}

}  // namespace tfidf
