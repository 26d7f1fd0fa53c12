#include "input/where/record_filter.hpp"

#include <fmt/format.h>

#include "input/bytes/search.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

TestedValue value_for(const RecordTest& test, std::span<const TestedValue> values) {
  return test.field && !values.empty() ? values[*test.field] : TestedValue{};
}

template <class T>
bool holds_between(RecordTest::Kind kind, T value, T bound) {
  if (kind == RecordTest::Kind::equals) return value == bound;
  if (kind == RecordTest::Kind::less) return value < bound;
  if (kind == RecordTest::Kind::at_most) return value <= bound;
  if (kind == RecordTest::Kind::greater) return value > bound;
  return value >= bound;
}

}  // namespace

RecordFilter::RecordFilter(std::span<const RecordTest> tests) {
  for (const RecordTest& test : tests) {
    State& state = states_.emplace_back();
    state.test = &test;
    if (test.pattern) state.matcher.emplace(*test.pattern);
  }
}

bool RecordFilter::passes_fields(std::span<const TestedValue> values, bool broken) {
  for (State& state : states_) {
    const TestedValue value = value_for(*state.test, values);
    if (!value.text && state.test->names_text()) continue;
    if (value.version == 0 || value.version != state.version) {
      state.passed = passes(state, value.text, broken);
      state.version = value.version;
    }
    if (!state.passed) return false;
  }
  return true;
}

bool RecordFilter::passes_text(std::span<const TestedValue> values,
                               std::optional<std::string_view> text) {
  for (State& state : states_) {
    if (!state.test->names_text() || value_for(*state.test, values).text) continue;
    if (!passes(state, text, /*broken=*/false)) return false;
  }
  return true;
}

bool RecordFilter::passes(State& state, std::optional<std::string_view> value, bool broken) {
  const RecordTest& test = *state.test;
  if (!value) return test.negated;
  if (test.level && (has_levels_ || (test.is_numeric() && !test.bound))) {
    const auto level = parse_level(*value);
    return (level && holds_between(test.kind, *level, *test.level)) != test.negated;
  }
  if (test.is_numeric()) return compare(test, *value, broken);
  const bool holds = state.matcher ? state.matcher->find(*value)
                                   : *value == test.operand || trim_space(*value) == test.operand;
  return holds != test.negated;
}

bool RecordFilter::compare(const RecordTest& test, std::string_view value, bool broken) {
  const auto number = read_tested_number(value);
  if (!number) {
    if (broken) return false;
    // "1,200" and "1.200,5" mean different things in different countries, so nothing is guessed.
    if (value.find_first_of("0123456789") != not_found) {
      fail(
          "--where {} cannot compare \"{}\", which is not a plain number such as 1200.5; rewrite "
          "the values, or match them with ~",
          test.describe(), excerpt(value));
    }
    if (!is_blank_text(value) && !std::exchange(noted_, true)) {
      note_ = fmt::format("\"{}\" is not a number, so it and all such values fail --where {}",
                          excerpt(value), test.describe());
    }
    return false;
  }
  return test.bound && holds_between(test.kind, *number, *test.bound);
}

}  // namespace tfidf
