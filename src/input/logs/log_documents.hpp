// Turns log records into documents, with the fields that the plan asks for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/logs/record_fields.hpp"
#include "input/records/field_values.hpp"

namespace tfidf {

/// Whether any of the plan's fields is the record's time.
bool needs_log_time(const ReadPlan& plan);

class LogDocuments {
 public:
  /// `stamp_above` is the time of the last record before this batch that had one. If it is
  /// nothing, no record takes its time from another.
  LogDocuments(ParserOutput& output, std::optional<std::string> stamp_above);

  /// `is_valid` tells whether the record's bytes, with its wrappers, are valid text. `given` has
  /// the values, by their index in the plan, that come from elsewhere than the record. It may be
  /// empty.
  void add(const LogRecord& record, bool is_valid,
           std::span<const std::optional<std::string_view>> given = {});

 private:
  enum class Meaning { time, text, other };

  std::optional<std::string_view> value_of(std::size_t index);
  std::optional<std::string_view> time();
  void note_fields_of_text();
  void store(std::size_t index, std::string_view value, bool is_valid);

  ParserOutput& output_;
  const ReadPlan& plan_;
  FieldValues values_;
  RecordFields fields_;
  std::vector<Meaning> meanings_;
  std::vector<std::vector<std::string_view>> names_;
  std::size_t text_count_;
  std::optional<std::string> stamp_above_;
  std::vector<std::uint8_t> seen_;  ///< flags, which are quicker to set as bytes
  bool has_noted_damage_ = false;
};

}  // namespace tfidf
