#include "output/cells/number.hpp"

#include <fmt/compile.h>

#include <charconv>

#include "output/output.hpp"

namespace tfidf {
namespace {

/// Exact up to 10^22, and correctly rounded down to 10^-22.
double ten_to_the(int exponent) {
  double power = 1;
  for (int i = 0; i < std::abs(exponent); ++i) power *= 10;
  return exponent < 0 ? 1 / power : power;
}

}  // namespace

constexpr std::array<std::uint32_t, 1000> digits::triples = [] {
  std::array<std::uint32_t, 1000> table{};
  for (std::uint32_t value = 0; value < table.size(); ++value) {
    table[value] = value / 100 | value / 10 % 10 << 8 | value % 10 << 16;
  }
  return table;
}();

char* digits::write_large(char* out, std::uint64_t value) {
  return std::to_chars(out, out + number_room, value).ptr;
}

NumberFormat::NumberFormat(int precision, bool float32) : precision_(precision), float32_(float32) {
  if (precision == full_precision || precision > 8) return;
  carry_ = static_cast<std::uint32_t>(ten_to_the(precision));
  fill_ = static_cast<std::uint32_t>(ten_to_the((precision <= 6 ? 6 : 8) - precision));
  int exponent = -20;
  for (double start = std::ldexp(1.0, least_power); start < carry_; start *= 2) {
    while (ten_to_the(exponent + 1) <= start) ++exponent;
    const double scale = std::ldexp(ten_to_the(precision - 1 - exponent), fraction_bits);
    // From 10^precision on, `%g` turns to exponents: the scale stays, so that `write` sees a carry.
    const double next_scale = exponent + 1 == precision ? scale : scale / 10;
    binades_.at(quick_binades_++) = {ten_to_the(exponent + 1), {scale, next_scale}, exponent};
  }
}

char* NumberFormat::write_slowly(char* out, double value) const {
  if (value == 0) {
    *out = '0';
    return out + 1;
  }
  if (precision_ != full_precision) {
    return std::to_chars(out, out + number_room, value, std::chars_format::general, precision_).ptr;
  }
  if (float32_) return fmt::format_to(out, FMT_COMPILE("{}"), static_cast<float>(value));
  return fmt::format_to(out, FMT_COMPILE("{}"), value);
}

std::string NumberFormat::spell(double value) const {
  std::array<char, number_room> text{};
  return {text.data(), write(text.data(), value)};
}

unsigned NumberFormat::width() const {
  const int most_digits = float32_ ? 9 : 17;
  return (precision_ == full_precision ? most_digits : precision_) + 5;
}

}  // namespace tfidf
