// Functions that recognise the values in a log line. Each reads forward until it meets a byte that
// cannot belong to its value, so the text must end in such a byte, for example NUL. None of them
// reads backward past `floor`.
#pragma once

#include <cstddef>
#include <string_view>

namespace tfidf {

/// A `colour` is a colour code that has lost its ESC. It gives no term.
enum class ValueKind : unsigned char { time, ip, uuid, hex, number, colour };

/// `end` is null if there is no value.
struct LogValue {
  const char* begin = nullptr;
  const char* end = nullptr;
  ValueKind kind = ValueKind::number;
};

/// Some collectors drop the ESC of a colour code, which leaves `[31mERROR[0m`. Returns the end of
/// such a code, whose first number is at `start`, or null. `[31m]` and `[31ms]` are durations.
const char* bare_colour_end(const char* start);

/// Matches the value in the letters and digits that begin at `start`, whose first digit is at
/// `digit`. It always finds one.
LogValue match_log_value(const char* floor, const char* start, const char* digit);

/// Matches an IPv6 address, MAC address or UUID whose first group of hex digits runs from `start`
/// to `group_end`.
LogValue match_address_or_uuid(const char* floor, const char* start, const char* group_end);

/// Matches a date, a time of day or both, whose first number is at `start`.
LogValue match_time(const char* floor, const char* start);

inline constexpr std::size_t shortest_random_id = 10;

/// Whether a run of ASCII letters and digits is too unlike words to be a name.
bool looks_random(std::string_view run);

/// In a pod's name such as `web-7d9f8b6c5-xkqzp`, returns the end of the suffix after the hash.
/// Otherwise returns `hash_end`, which must point at a hyphen.
const char* skip_pod_suffix(const char* floor, const char* hash, const char* hash_end);

/// Classifies hex digits that have no "0x". A short hex id is often all digits, and so looks like a
/// number. Calling all short ones numbers gives their lines the same terms. Only a run as long as a
/// digest counts as hex, because no counter is that long.
inline ValueKind kind_of_bare_hex(std::size_t size) {
  return size >= 24 ? ValueKind::hex : ValueKind::number;
}

}  // namespace tfidf
