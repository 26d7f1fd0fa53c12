#include "output/number.hpp"

#include <cstdio>
#include <random>

#include "helpers/catch.hpp"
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
