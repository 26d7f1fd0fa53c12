#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "input/where/record_test.hpp"

namespace tfidf {

struct TestedValue {
  std::optional<std::string_view> text;  ///< padded, and valid UTF-8

  /// If it is not 0, values with the same version are equal, so one test of them is enough.
  std::uint64_t version = 0;
};

/// Applies the tests of --where to the records of one batch.
class RecordFilter {
 public:
  explicit RecordFilter(std::span<const RecordTest> tests);

  /// Applies the tests that do not need the document's text. `values` go by the index of the field
  /// in the plan, and are empty for a record with no fields. Throws `Error` for a number that it
  /// cannot read, unless the record is `broken`, in which case its values may have shifted.
  bool passes_fields(std::span<const TestedValue> values, bool broken);

  /// Applies the other tests to the text, which a broken record does not have.
  bool passes_text(std::span<const TestedValue> values, std::optional<std::string_view> text);

  /// From now on `level` is a log's, so that `level=50` and `level=ERROR` both mean `error`.
  void compare_levels() { has_levels_ = true; }

  /// Returns a note, once, after the first word, such as "N/A", that was compared as a number.
  std::optional<std::string> take_note() { return std::exchange(note_, std::nullopt); }

 private:
  struct State {
    const RecordTest* test = nullptr;
    std::optional<Matcher> matcher;
    std::uint64_t version = 0;
    bool passed = false;
  };

  bool passes(State& state, std::optional<std::string_view> value, bool broken);
  bool compare(const RecordTest& test, std::string_view value, bool broken);

  std::vector<State> states_;
  std::optional<std::string> note_;
  bool noted_ = false;
  bool has_levels_ = false;
};

}  // namespace tfidf
