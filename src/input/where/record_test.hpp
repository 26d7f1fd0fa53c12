// The tests of --where.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "input/logs/log_level.hpp"
#include "support/regex.hpp"

namespace tfidf {

/// One test, such as `likes>=10`, as parsed. Any number of threads may share it.
struct RecordTest {
  enum class Kind { equals, matches, less, at_most, greater, at_least };

  /// Throws `UsageError`.
  explicit RecordTest(std::string_view test);

  bool is_numeric() const { return kind != Kind::equals && kind != Kind::matches; }

  /// Whether it tests the document's text where a record has no field of that name.
  bool names_text() const { return name == "text"; }

  /// Shows how the test was understood, as in `lang = "en"`.
  std::string describe() const;

  std::string name;
  std::string_view sign;
  std::string operand;
  Kind kind = Kind::equals;
  bool negated = false;
  std::optional<long double> bound;
  std::optional<LogLevel> level;  ///< set if the field is `level`, and the operand names one
  std::optional<Regex> pattern;

  /// The index of its field in the plan, or nothing if only the document's text is tested.
  std::optional<std::size_t> field;
};

/// Reads a decimal number. It is a long double so that 64-bit ids are compared exactly.
std::optional<long double> read_tested_number(std::string_view text);

}  // namespace tfidf
