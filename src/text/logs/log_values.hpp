// Recognisers for the values in a line of a log. Each reads forward up to a byte that cannot belong
// to its value, so the text must end in one, such as NUL; and back no further than `floor`.
#pragma once

#include <cstddef>

namespace tfidf {

enum class ValueKind : unsigned char { time, ip, uuid, hex, number };

/// `end` is null if there is no value.
struct LogValue {
  const char* begin = nullptr;
  const char* end = nullptr;
  ValueKind kind = ValueKind::number;
};

/// The value in the letters and digits from `start` on, whose first digit is at `digit`.
/// There always is one.
LogValue match_log_value(const char* floor, const char* start, const char* digit);

/// An IPv6 or MAC address, or a UUID, whose first group of hex digits is `start` to `group_end`.
LogValue match_address_or_uuid(const char* floor, const char* start, const char* group_end);

/// A date, a time of day or both, whose first number is at `start`.
LogValue match_time(const char* floor, const char* start);

/// A short hex id is often all digits, and then nothing tells it from a number. Calling both
/// numbers keeps their lines alike. No counter has as many digits as a digest.
inline ValueKind kind_of_bare_hex(std::size_t size) {
  return size >= 24 ? ValueKind::hex : ValueKind::number;
}

}  // namespace tfidf
