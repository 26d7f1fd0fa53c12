#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "input/records/parser_output.hpp"

namespace tfidf {

/// Collects the values of the plan's fields for one document at a time. A value is either a padded
/// view that the caller keeps alive (`set`), or a copy that is built here (`start` and `append`).
class FieldValues {
 public:
  explicit FieldValues(ParserOutput& output);

  void clear() {
    for (Value& value : values_) value.present = false;
    for (TestedValue& value : tested_) value.version = 0;
    built_.clear();
  }

  void set(std::size_t index, std::string_view text) {
    values_[index] = {true, text.data(), 0, text.size()};
  }

  /// Sets a value that many documents share. It must hold no invalid marker, and only an equal
  /// value may have the same `version`.
  void set_shared(std::size_t index, std::string_view text, std::uint64_t version) {
    set(index, text);
    if (!tested_.empty()) tested_[index].version = version;
  }

  /// The value of a field that is present.
  std::string_view get(std::size_t index) const { return view(values_[index]); }

  /// Starts an empty value, which `append` extends until another is started.
  void start(std::size_t index) { values_[index] = {true, nullptr, built_.size(), 0}; }
  void append(std::size_t index, std::string_view text) {
    built_.append(text);
    values_[index].size += text.size();
  }

  /// The bytes of a value that was built with `start` and `append`.
  std::span<char> built(std::size_t index) {
    return {built_.data() + values_[index].offset, values_[index].size};
  }

  /// Adds the document. If it is `marked`, each `ParserOutput::invalid_marker` in it becomes a
  /// space.
  void emit(bool marked, std::string_view default_id = {});

  /// Adds a blank document in place of a broken record, unless the values that were read fail
  /// --where.
  void emit_broken(std::string_view cause);

 private:
  struct Value {
    bool present = false;
    const char* data = nullptr;  ///< null if it lies in `built_`, which may move
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  std::string_view view(const Value& value) const {
    return {value.data != nullptr ? value.data : built_.data() + value.offset, value.size};
  }
  void append_copy(Value& to, const Value& from);
  void join_texts();
  void gather_tested();
  void unmark(Value& value);

  ParserOutput& output_;
  const std::vector<Field>& fields_;
  Buffer<char>& built_;
  std::vector<Value> values_;
  std::size_t text_count_;
  std::vector<std::optional<std::string_view>> requested_;
  std::vector<TestedValue> tested_;  ///< for each field, or empty if none is tested
  Record record_;
};

}  // namespace tfidf
