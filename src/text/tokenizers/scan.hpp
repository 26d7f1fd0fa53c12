// The only pass that looks at every byte: 64 bytes become one bit each in a few masks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace tfidf {

/// A set of ASCII bytes, laid out for a vector shuffle: the low four bits of a byte choose a row,
/// and the high four a bit in it.
struct AsciiSet {
  alignas(16) std::array<std::uint8_t, 16> rows{};

  constexpr AsciiSet() = default;
  constexpr explicit AsciiSet(std::string_view bytes) {
    for (const char byte : bytes) add(byte);
  }
  constexpr void add(char byte) { rows[byte & 15] |= 1U << (byte >> 4); }
  constexpr bool contains(char byte) const {
    return ((rows[byte & 15] >> (static_cast<unsigned char>(byte) >> 4)) & 1) != 0;
  }
};

struct ScanRules {
  AsciiSet word;
  AsciiSet markup;
  AsciiSet special;
  bool lower = false;
};

/// One bit for each of 64 bytes, the first byte in the lowest bit.
struct ScanBlock {
  static constexpr std::size_t bytes = 64;

  std::uint64_t word;
  std::uint64_t complex;  ///< markup, and every byte outside ASCII
  std::uint64_t special;
  std::uint64_t cut;  ///< a term ends before this byte even if both are `word`; the scan clears it

  bool operator==(const ScanBlock&) const = default;
};

/// The last block is never full, so that every run of bits ends inside a block.
constexpr std::size_t block_count(std::size_t bytes) {
  return bytes / ScanBlock::bytes + 1;
}

/// Fills `block_count` blocks, and copies the text with ASCII in lower case if the rules say so.
/// `text` and `copy` are padded, and may be the same place; the padding of `copy` is overwritten.
/// Returns whether any byte is `complex`.
using ScanFunction = bool (*)(std::string_view text, const ScanRules& rules, char* copy,
                              ScanBlock* blocks);

/// The reference, a byte at a time.
bool scan_scalar(std::string_view text, const ScanRules& rules, char* copy, ScanBlock* blocks);

struct ScanTarget {
  std::string_view name;
  ScanFunction scan;
};

/// The scan for each instruction set that this CPU has, fastest first.
std::vector<ScanTarget> scan_targets();

}  // namespace tfidf
