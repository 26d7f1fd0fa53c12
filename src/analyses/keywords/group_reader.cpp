#include "analyses/keywords/group_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "analyses/keywords/window_keys.hpp"
#include "counts/batch/batch_counter.hpp"
#include "pipeline/groups/keyed_records.hpp"
#include "support/text.hpp"

namespace tfidf {

class GroupReader::KeyLane final : public Lane {
 public:
  explicit KeyLane(GroupReader& reader) : reader_(reader), matcher_(reader.pattern_) {
    if (const auto every = reader.grouping_.every) {
      windows_.emplace(*every, RecordTimes(reader.time_rules_, reader.time_range_));
    }
  }

  bool choose(const Record& record) override {
    if (reader_.shown_fields_ == 0) return choose_by_key(record);
    Record keyed = record;
    keyed.fields = record.fields.subspan(std::min(reader_.shown_fields_, record.fields.size()));
    return choose_by_key(keyed);
  }

  void commit(const InputPlace& place) override {
    reader_.index_->add(keys_.entries(), records_);
    if (reader_.left_out_ == 0 && left_out_ > 0) {
      reader_.first_left_out_ = place.name_of_line(first_left_out_line_);
      if (!first_left_out_time_.empty()) {
        reader_.first_left_out_ += fmt::format(", with \"{}\"", first_left_out_time_);
      }
    }
    reader_.left_out_ += std::exchange(left_out_, 0);
    records_.clear();
    keys_.clear();
  }

 private:
  /// The record has only the fields of the key.
  bool choose_by_key(const Record& record) {
    const std::string_view key = record.blank ? "" : matcher_.key_in(key_source(record));
    if (keys_.memory() + key.size() > reader_.key_memory_) fail_as_too_large(reader_.key_memory_);
    records_.push_back(key.empty() ? GroupIndex::none : keys_.intern(Key::from(key)));
    if (key.empty() && !record.blank && left_out_++ == 0) {
      first_left_out_line_ = record.line;
      first_left_out_time_ = windows_ ? excerpt(record.field(0).value_or("")) : "";
    }
    return !key.empty();
  }

  /// Padded, if there is a pattern. Empty for a record with no group.
  std::string_view key_source(const Record& record) {
    if (windows_) return windows_->key_of(record);
    const std::size_t field_count = reader_.grouping_.group_by.size();
    if (field_count == 0) return reader_.pattern_ ? record.text : "all";
    if (field_count == 1) return record.field(0).value_or("");
    joined_.clear();
    for (std::size_t index = 0; index < field_count; ++index) {
      const std::string_view value = record.field(index).value_or("");
      if (value.empty()) return {};
      if (index > 0) joined_.push_back(' ');
      joined_.append(value);
    }
    return joined_.view();
  }

  GroupReader& reader_;
  std::optional<WindowKeyMaker> windows_;
  KeyMatcher matcher_;
  Dictionary keys_;
  Buffer<char> joined_;
  Buffer<std::uint64_t> records_;  ///< as `GroupIndex::add` takes them
  std::uint64_t left_out_ = 0;
  std::uint32_t first_left_out_line_ = 0;
  std::string first_left_out_time_;
};

GroupReader::GroupReader(const KeywordsOptions& grouping, TempSpace& temp)
    : grouping_(grouping), temp_(temp) {
  if (grouping.group_pattern) pattern_.emplace(*grouping.group_pattern, "--group-pattern");
  if (grouping.every) TimeZone::check_exists();
}

Reading GroupReader::reading(DocumentSources sources, const std::optional<std::string>& locale,
                             std::vector<FieldRequest> shown) {
  const InputOptions input = sources.front().options;
  time_rules_ = {input.time_format, locale, zone_of(sources.front())};
  time_range_ = time_range_of(input);
  shown_fields_ = shown.size();
  Reading reading{.sources = std::move(sources),
                  .fields = std::move(shown),
                  .carried = {.id = false, .fields = shown_fields_ > 0},
                  .chooser = this};
  if (grouping_.every) reading.fields.push_back(time_field_request(input));
  for (const std::string& name : grouping_.group_by) reading.fields.push_back({"--group-by", name});
  return reading;
}

void GroupReader::begin(const MemoryPlan& plan) {
  index_.emplace(grouping_, plan.reserved, temp_);
  key_memory_ = plan.lanes_bytes;
  if (time_rules_.zone) index_->use_zone(*time_rules_.zone);
}

std::unique_ptr<RecordChooser::Lane> GroupReader::make_lane() {
  return std::make_unique<KeyLane>(*this);
}

void GroupReader::report(const Warn& warn) const {
  if (left_out_ == 0) return;
  if (grouping_.every && index_->record_count() == 0) {
    fail(
        "no record has a time {} (the first is at {}); choose its field with --time, or give its "
        "form with --time-format",
        time_rules_.format ? "in the form given" : "in a known form", first_left_out_);
  }
  const std::string_view lack = grouping_.every           ? "time that can be read"
                                : grouping_.group_pattern ? "key for --group-pattern"
                                                          : "key for --group-by";
  warn(fmt::format("{} {} no {}, and {} left out (the first is at {})", left_out_,
                   left_out_ == 1 ? "record has" : "records have", lack,
                   left_out_ == 1 ? "is" : "are", first_left_out_));
}

}  // namespace tfidf
