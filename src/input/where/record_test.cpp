#include "input/where/record_test.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "input/bytes/search.hpp"
#include "options/spelling.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

struct TestSign {
  std::string_view spelling;
  RecordTest::Kind kind;
  bool negated = false;
};

// The first sign that matches wins, so `<=` must come before `<`.
constexpr std::array<TestSign, 8> test_signs{{{"!=", RecordTest::Kind::equals, true},
                                              {"!~", RecordTest::Kind::matches, true},
                                              {"<=", RecordTest::Kind::at_most},
                                              {">=", RecordTest::Kind::at_least},
                                              {"=", RecordTest::Kind::equals},
                                              {"~", RecordTest::Kind::matches},
                                              {"<", RecordTest::Kind::less},
                                              {">", RecordTest::Kind::greater}}};

}  // namespace

RecordTest::RecordTest(std::string_view test) {
  std::string_view rest = test;
  for (; !rest.empty(); rest.remove_prefix(1)) {
    const auto* found = std::ranges::find_if(
        test_signs, [&](const TestSign& known) { return rest.starts_with(known.spelling); });
    if (found == test_signs.end()) continue;
    sign = found->spelling;
    kind = found->kind;
    negated = found->negated;
    break;
  }
  const std::string_view before = test.substr(0, test.size() - rest.size());
  name = trim_space(before);
  if (sign.empty() || name.empty()) {
    fail<UsageError>(
        "--where '{}': write a field, one of = != ~ !~ < <= > >= and a value, as in 'lang=en', "
        "'likes>=10' or 'text~REGEX'; the quotes keep < and > from the shell",
        printable(test));
  }
  rest.remove_prefix(sign.size());
  if (before.ends_with(' ') && rest.starts_with(' ')) rest.remove_prefix(1);
  operand = rest;

  if (kind == Kind::matches) pattern.emplace(operand, "--where");
  if (name == "level" && !pattern) level = parse_level(operand);
  if (!is_numeric()) return;
  bound = read_tested_number(operand);
  if (!bound && !level && name == "level") {
    fail<UsageError>("--where '{}': \"{}\" is no level; use debug, info, warn, error or fatal",
                     printable(test), printable(operand));
  }
  if (!bound && !level) {
    fail<UsageError>(
        "--where '{}': {} compares numbers, and \"{}\" is not one; match text and dates with ~, as "
        "in 'date~^2024-0[1-6]'",
        printable(test), sign, printable(operand));
  }
}

std::string RecordTest::describe() const {
  return fmt::format("{0} {1} {3}{2}{3}", printable(name), sign, printable(operand),
                     is_numeric() ? "" : "\"");
}

std::optional<long double> read_tested_number(std::string_view text) {
  text = trim_space(text);
  if (text.starts_with("+-")) text.remove_prefix(1);
  if (const auto integer = parse_value<std::uint64_t>(text)) return *integer;
  if (const auto integer = parse_value<std::int64_t>(text)) return *integer;
  const auto real = parse_value<double>(text);
  return real && !std::isnan(*real) ? real : std::nullopt;
}

}  // namespace tfidf
