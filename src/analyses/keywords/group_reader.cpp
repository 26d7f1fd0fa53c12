#include "analyses/keywords/group_reader.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <memory>
#include <utility>

#include "analyses/keywords/window_keys.hpp"
#include "pipeline/groups/keyed_records.hpp"
#include "support/text.hpp"

namespace tfidf {

class GroupReader::Lane final : public RecordAnalyzer {
 public:
  Lane(std::unique_ptr<Analyzer> analyzer, GroupReader& reader)
      : RecordAnalyzer(std::move(analyzer)), reader_(reader), keyed_(true, reader.pattern_) {
    if (reader.grouping_.window_seconds) windows_.emplace(reader.grouping_);
    keyed_.start(reader_.batch_memory_);
  }

  void analyze(const Record& record, TermSink& sink) override {
    const bool grouped = !record.blank && add_key(record);
    records_.push_back(grouped ? 0 : GroupIndex::none);
    if (grouped) {
      text_analyzer().analyze(record.text, sink);
    } else if (!record.blank && keyed_.without_key() == 1) {
      first_left_out_line_ = record.line;
      first_left_out_time_ = windows_ ? excerpt(record.field(0).value_or("")) : "";
    }
  }

  void commit(const InputPlace& place) override {
    std::uint64_t* record = records_.begin();
    keyed_.for_each([&](std::uint32_t key, std::string_view /*member*/) {
      while (*record == GroupIndex::none) ++record;
      *record++ = key;
    });
    reader_.index_.add(keyed_.keys(), records_);
    if (reader_.left_out_ == 0 && keyed_.without_key() > 0) {
      reader_.first_left_out_ =
          fmt::format("{}:{}", place.file_name, place.first_line + first_left_out_line_);
      if (!first_left_out_time_.empty()) {
        reader_.first_left_out_ += fmt::format(", with \"{}\"", first_left_out_time_);
      }
    }
    reader_.left_out_ += keyed_.without_key();
    reader_.after_batch_();
    records_.clear();
    keyed_.start(reader_.batch_memory_);
  }

 private:
  /// `KeyedRecords` applies the pattern as the main job does. It is not given the text to keep.
  bool add_key(const Record& record) {
    const std::optional<std::string_view> source = key_source(record);
    const std::uint64_t before = keyed_.size();
    keyed_.add({.fields = {&source, 1}});
    return keyed_.size() > before;
  }

  /// Padded, if there is a pattern. Empty for a record with no group.
  std::string_view key_source(const Record& record) {
    if (windows_) return windows_->key_of(record);
    const std::size_t field_count = reader_.grouping_.fields.size();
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
  KeyedRecords keyed_;
  Buffer<char> joined_;
  Buffer<std::uint64_t> records_;  ///< as `GroupIndex::add` takes them
  std::uint32_t first_left_out_line_ = 0;
  std::string first_left_out_time_;
};

GroupReader::GroupReader(const Grouping& grouping, GroupIndex& index, std::size_t batch_memory,
                         std::function<void()> after_batch)
    : grouping_(grouping),
      index_(index),
      batch_memory_(batch_memory),
      after_batch_(std::move(after_batch)) {
  if (grouping.pattern) pattern_.emplace(*grouping.pattern, "--group-pattern");
  if (grouping.window_seconds) TimeZone::check_exists();
}

Reading GroupReader::reading(Origin origin) {
  Reading reading{.origin = std::move(origin), .carried = {false, false, false}};
  if (grouping_.window_seconds) reading.fields.push_back(time_field_request(grouping_));
  for (const std::string& name : grouping_.fields) reading.fields.push_back({"--group-by", name});
  reading.make_analyzer = [this](std::unique_ptr<Analyzer> analyzer) {
    return std::make_unique<Lane>(std::move(analyzer), *this);
  };
  return reading;
}

void GroupReader::report(const Warn& warn) const {
  if (left_out_ == 0) return;
  if (grouping_.window_seconds && index_.record_count() == 0) {
    fail(
        "no record has a time {} (the first is at {}); choose its field with --time, or give its "
        "form with --time-format",
        grouping_.time_format ? "in the form given" : "in a known form", first_left_out_);
  }
  const std::string_view lack = grouping_.window_seconds ? "time that can be read"
                                : grouping_.pattern      ? "key for --group-pattern"
                                                         : "key for --group-by";
  warn(fmt::format("{} {} no {}, and {} left out (the first is at {})", left_out_,
                   left_out_ == 1 ? "record has" : "records have", lack,
                   left_out_ == 1 ? "is" : "are", first_left_out_));
}

}  // namespace tfidf
