#include "output/cells/number.hpp"

#include <cstdio>
#include <random>

#include "helpers/catch.hpp"
#include "output/cells/fractions.hpp"
#include "output/cells/line_break.hpp"
#include "output/output.hpp"

namespace tfidf::testing {

TEST_CASE("numbers are spelled as printf spells them") {
  const int precision = GENERATE(1, 2, 3, 4, 5, 6, 7, 8, 9, 17);
  const NumberFormat format(precision, false);
  const auto check = [&](double value) {
    std::array<char, 64> expected{};
    std::snprintf(expected.data(), expected.size(), "%.*g", precision, value);
    if (format.spell(value) == expected.data()) return;
    CAPTURE(precision);
    REQUIRE(format.spell(value) == expected.data());
  };
  for (int exponent = -30; exponent < 30; ++exponent) {
    const double power = std::pow(10.0, exponent);
    const double least_rounded_up = power * (1 - 0.5 * std::pow(10.0, -precision));
    for (const double edge : {power, least_rounded_up, std::ldexp(1.0, 2 * exponent)}) {
      for (const double value : {std::nextafter(edge, 0.0), edge, std::nextafter(edge, 1e99)}) {
        check(value);
      }
    }
  }
  std::mt19937_64 random(precision);
  std::uniform_real_distribution<double> exponents(-14, 10);
  for (int i = 0; i < 20000; ++i) {
    check(std::pow(10.0, exponents(random)));
    check(static_cast<double>(random() % 100000) / std::pow(10.0, random() % 9));  // many ties
  }
  for (const double value : {0.0, -0.25, 5e-324, -1.7976931348623157e308}) check(value);
}

TEST_CASE("fractions are spelled as other numbers are") {
  const NumberFormat format(6, false);
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> exponents(-5, 1);
  std::vector<Cell> cells{{0, 0}, {0, -0.5}, {0, 1e300}, {0, -1e300}};
  for (const double power : {1.0, 1e-1, 1e-2, 1e-3, 1e-4}) {
    for (const double edge : {power, power * 0.9999995, power * 0.999999}) {
      cells.insert(cells.end(), {{0, std::nextafter(edge, 0.0)}, {0, edge}});
    }
  }
  for (int i = 0; i < 50000; ++i) {
    cells.push_back({0, std::pow(10.0, exponents(random))});
    const auto digits = static_cast<double>(random() % (i % 2 == 0 ? 10'000 : 10'000'000));
    cells.push_back({0, digits / std::pow(10.0, 4 + random() % 7)});
  }
  std::size_t spelled = 0;
  std::size_t wrong = 0;
  for (std::span<const Cell> rest = cells; !rest.empty();) {
    const auto some = rest.first(std::min(1 + random() % Fractions::capacity, rest.size()));
    Fractions fractions;
    fractions.prepare(some);
    for (std::size_t i = 0; i < some.size(); ++i) {
      if (!fractions.has(i)) continue;
      std::array<char, number_room> text{};
      Fractions::opening.copy(text.data(), text.size());
      ++spelled;
      if (std::string(text.data(), fractions.complete(text.data(), i)) !=
          format.spell(some[i].weight)) {
        ++wrong;
      }
    }
    rest = rest.subspan(some.size());
  }
  CHECK(wrong == 0);
  CHECK(spelled > cells.size() / 2);
}

TEST_CASE("a line break holds a number of any length") {
  for (std::uint64_t power = 1; power <= 1'000'000'000'000'000'000; power *= 10) {
    for (const std::uint64_t number : {power - 1, power, power * 18}) {
      const LineBreak line_break({.number = number}, ',');
      std::array<char, 3 * number_room> text{};
      char* const end =
          line_break.close(line_break.write(line_break.write(line_break.open(text.data()))));
      const std::string id = std::to_string(number) + ",\n";
      CHECK(std::string(text.data(), end) == id + id);
    }
  }
}

TEST_CASE("full precision is the shortest that reads back") {
  const NumberFormat doubles(full_precision, false);
  CHECK(doubles.spell(0.17609125905568124) == "0.17609125905568124");
  CHECK(doubles.spell(3) == "3");
  CHECK(doubles.spell(1e-5) == "1e-05");
  CHECK(doubles.spell(-0.0) == "0");
  const NumberFormat floats(full_precision, true);
  CHECK(floats.spell(0.1) == "0.1");
  CHECK(floats.spell(1e300) == "3.4028235e+38");
}

TEST_CASE("integers of every length are written") {
  for (std::uint64_t power = 1; power < 10'000'000'000'000'000'000U; power *= 10) {
    for (const std::uint64_t value : {power - 1, power, power * 7 + power / 3}) {
      std::array<char, number_room> text{};
      CHECK(std::string(text.data(), write_integer(text.data(), value)) == std::to_string(value));
    }
  }
}

}  // namespace tfidf::testing
