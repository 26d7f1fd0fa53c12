// The group keys of time windows. A key is usually the window's start. A time with no year cannot
// be placed until all input is read, so its key is the time itself, to the minute or finer.
#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "input/reader.hpp"
#include "input/record_times.hpp"
#include "support/storage/buffer.hpp"
#include "tfidf/window_length.hpp"
#include "times/missing_year.hpp"
#include "times/time_zone.hpp"

namespace tfidf {

/// Gives records their keys. The time must be the first field that is read. Each thread needs its
/// own.
class WindowKeyMaker {
 public:
  WindowKeyMaker(WindowLength length, RecordTimes times)
      : length_(length), times_(std::move(times)) {}

  /// Empty if the record has no time. It is valid until the next call.
  std::string_view key_of(const Record& record);

 private:
  std::optional<WrittenTime> time_of(const Record& record);

  WindowLength length_;
  RecordTimes times_;
  Buffer<char> key_;
};

/// Turns keys into windows, once it has been shown all of them.
class WindowOrder {
 public:
  explicit WindowOrder(WindowLength length) : length_(length) {}

  void use_zone(const TimeZone& zone) { zone_ = zone; }
  void add(std::string_view key);
  void finish() { missing_year_.decide(std::time(nullptr)); }

  /// The same for all keys of one window, and larger for a later window.
  std::uint64_t position_of(std::string_view key);
  std::string name_at(std::uint64_t position) const;

 private:
  WindowLength length_;
  MissingYear missing_year_;
  TimeZone zone_;
};

}  // namespace tfidf
