// Formats numbers. Each function returns the end of what it wrote, and may overwrite any of the
// `number_room` bytes at `out`.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string>
#include <utility>

namespace tfidf {

inline constexpr std::size_t number_room = 32;

namespace digits {

// A *word* of digits is 64 bits with one digit in each byte, as a value from 0 to 9. The first
// digit is in the lowest byte.
inline constexpr std::uint64_t zeros = 0x3030303030303030;
inline constexpr std::uint32_t word_limit = 100'000'000;

extern const std::array<std::uint32_t, 1000> triples;

inline std::uint64_t six(std::uint32_t value) {
  return triples[value / 1000] | std::uint64_t{triples[value % 1000]} << 24;
}

inline std::uint64_t eight(std::uint32_t value) {
  return triples[value / 1'000'000] >> 8 | six(value % 1'000'000) << 16;
}

/// A number below `word_limit` as characters with no leading zeros, and how many they are.
[[gnu::always_inline]] inline std::pair<std::uint64_t, int> significant(std::uint32_t value) {
  const std::uint64_t word = eight(value);
  const int leading = std::countr_zero(word | std::uint64_t{1} << 56) >> 3;
  return {(word | zeros) >> leading * 8, 8 - leading};
}

inline void store(char* out, std::uint64_t word) {
  word |= zeros;
  std::memcpy(out, &word, sizeof word);
}

char* write_large(char* out, std::uint64_t value);

}  // namespace digits

[[gnu::always_inline]] inline char* write_integer(char* out, std::uint64_t value) {
  if (value >= digits::word_limit) [[unlikely]] {
    return digits::write_large(out, value);
  }
  const auto [word, count] = digits::significant(static_cast<std::uint32_t>(value));
  std::memcpy(out, &word, sizeof word);
  return out + count;
}

/// The nearest float that is finite.
inline float to_float(double value) {
  constexpr double largest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(value, -largest, largest));
}

/// Spells finite numbers exactly as `%g` does, or in the fewest digits that read back the same.
///
/// Up to eight digits come from one multiplication by a power of ten. Its error is far below a
/// millionth of the last digit, so only what lies that near a tie needs the general algorithm.
class NumberFormat {
 public:
  NumberFormat(int precision, bool float32);

  [[gnu::always_inline]] char* write(char* out, double value) const {
    if (float32_) value = to_float(value);
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const std::uint64_t binade = (bits >> 52) - first_binade;
    if (binade >= quick_binades_) [[unlikely]] {
      return write_slowly(out, value);
    }
    const Binade& range = binades_[binade];
    const std::uint64_t above = (std::bit_cast<std::uint64_t>(range.power_of_ten) - 1 - bits) >> 63;
    const int exponent = range.exponent + static_cast<int>(above);
    const std::int64_t fixed = static_cast<std::int64_t>(value * range.scale[above]) + half + doubt;
    const auto rounded = static_cast<std::uint32_t>(fixed >> fraction_bits);
    if ((fixed & (2 * half - 2 * doubt)) == 0 || rounded >= carry_) [[unlikely]] {
      return write_slowly(out, value);
    }
    const std::uint32_t filled = rounded * fill_;
    return lay_out(out, precision_ <= 6 ? digits::six(filled) : digits::eight(filled), exponent);
  }

  std::string spell(double value) const;

  /// Whether this is the default format: six significant digits, with no rounding to a float.
  bool is_default() const { return precision_ == 6 && !float32_; }

  /// The length of the longest positive number with an exponent of two digits.
  unsigned width() const;

 private:
  /// The numbers between two powers of two. At most one power of ten lies among them.
  struct Binade {
    double power_of_ten;          ///< the first above the start
    std::array<double, 2> scale;  ///< to `precision_` whole digits, below and from that power
    int exponent;                 ///< decimal, below it
  };
  static constexpr int least_power = -40;
  static constexpr std::uint64_t first_binade = 1023 + least_power;

  // Scaled numbers are in fixed point. One that lies within `doubt` of a rounding tie goes to
  // `write_slowly`.
  static constexpr int fraction_bits = 24;
  static constexpr std::int64_t half = 1 << (fraction_bits - 1);
  static constexpr std::int64_t doubt = 16;

  [[gnu::always_inline]] static char* lay_out(char* out, std::uint64_t word, int exponent) {
    const int count = 8 - (__builtin_ctzll(__builtin_bswap64(word)) >> 3);  // BSR is slow on AMD
    if (exponent < 0 && exponent >= -4) [[likely]] {
      digits::store(out, 0);
      out[1] = '.';
      digits::store(out + 1 - exponent, word);
      return out + 1 - exponent + count;
    }
    const int whole = std::max(exponent, 0) + 1;
    digits::store(out, word);
    out[whole] = '.';
    digits::store(out + whole + 1, word >> 8 >> (whole - 1) * 8);
    out += count > whole ? count + 1 : whole;
    if (exponent >= 0) return out;
    digits::store(out + 1, digits::triples[-exponent]);
    out[0] = 'e';
    out[1] = '-';
    return out + 4;
  }

  // Without `nonnull`, GCC 15 warns of a path in fmt that only a null pointer would take.
  [[gnu::nonnull]] char* write_slowly(char* out, double value) const;

  int precision_;
  bool float32_;
  std::uint32_t carry_ = 0;  ///< the first integer with too many digits
  std::uint32_t fill_ = 0;   ///< makes `precision_` digits six or eight
  std::uint64_t quick_binades_ = 0;
  std::array<Binade, 72> binades_{};
};

}  // namespace tfidf
