// The group keys of time windows. A key is usually the window's start. A time with no year cannot
// be placed until all input is read, so its key is the time itself, to the minute or finer.
#pragma once

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>

#include "input/reader.hpp"
#include "support/storage/buffer.hpp"
#include "tfidf/analyses.hpp"
#include "times/missing_year.hpp"
#include "times/time_reader.hpp"
#include "times/time_zone.hpp"

namespace tfidf {

/// The field that holds the time, which must be the first one that is read.
FieldRequest time_field_request(const KeywordsOptions& grouping);

/// Gives records their keys. Each thread needs its own.
class WindowKeyMaker {
 public:
  explicit WindowKeyMaker(const KeywordsOptions& grouping);

  /// Empty if the record has no time. It is valid until the next call.
  std::string_view key_of(const Record& record);

 private:
  std::optional<WrittenTime> time_of(const Record& record);

  const KeywordsOptions& grouping_;
  TimeReader reader_;
  Buffer<char> key_;
};

/// Turns keys into windows, once it has been shown all of them.
class WindowOrder {
 public:
  explicit WindowOrder(const KeywordsOptions& grouping) : grouping_(grouping) {}

  void add(std::string_view key);
  void finish() { missing_year_.decide(std::time(nullptr)); }

  /// The same for all keys of one window, and larger for a later window.
  std::uint64_t position_of(std::string_view key);
  std::string name_at(std::uint64_t position) const;

 private:
  const KeywordsOptions& grouping_;
  MissingYear missing_year_;
  TimeZone zone_;
};

}  // namespace tfidf
