#include "analyses/keywords/window_keys.hpp"

#include <numeric>

#include "support/storage/bytes.hpp"
#include "times/calendar.hpp"
#include "times/time_windows.hpp"

namespace tfidf {
namespace {

// Flipping it puts signed numbers in the order of unsigned ones.
constexpr std::uint64_t instant_sign_bit = std::uint64_t{1} << 63;

/// Nothing if the key is a window's start.
std::optional<WrittenTime> time_without_year(std::string_view key) {
  Unpacker in(key);
  WrittenTime time{.wall = in.fixed<std::int64_t>(), .has_year = false};
  if (in.done()) return std::nullopt;
  const bool has_offset = in.fixed<char>() != 0;
  if (has_offset) time.offset = in.fixed<int>();
  return time;
}

}  // namespace

std::optional<WrittenTime> WindowKeyMaker::time_of(const Record& record) {
  return record.fields.empty() ? times_.in_text(record.text)
                               : times_.in_field(record.field(0).value_or(""));
}

std::string_view WindowKeyMaker::key_of(const Record& record) {
  const auto time = time_of(record);
  if (!time) return {};
  key_.clear();
  if (time->has_year) {
    put_fixed(key_, window_start(times_.zone().instant_of(*time), length_, times_.zone()));
  } else {
    put_fixed(key_, round_down(time->wall, std::gcd(length_.seconds().count(), 60)));
    key_.push_back(time->offset ? 1 : 0);
    if (time->offset) put_fixed(key_, *time->offset);
  }
  return key_.view();
}

void WindowOrder::add(std::string_view key) {
  if (const auto time = time_without_year(key)) missing_year_.add(time->wall);
}

std::uint64_t WindowOrder::position_of(std::string_view key) {
  auto start = Unpacker(key).fixed<std::int64_t>();
  if (auto time = time_without_year(key)) {
    time->wall = missing_year_.complete(time->wall);
    start = window_start(zone_.instant_of(*time), length_, zone_);
  }
  return static_cast<std::uint64_t>(start) ^ instant_sign_bit;
}

std::string WindowOrder::name_at(std::uint64_t position) const {
  return zone_.to_iso(static_cast<std::int64_t>(position ^ instant_sign_bit));
}

}  // namespace tfidf
