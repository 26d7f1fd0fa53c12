// The scan is the tokenizer's only pass over every byte. It classifies the text in blocks of 64
// bytes, and gives each byte one bit in each of a few masks.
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
  /// As markup, a `#` only starts rsyslog's escapes, such as `#012`. Hashtags are too common to
  /// stop at, so it is marked only before a `0`, or at the end of a block.
  AsciiSet markup;
  AsciiSet special;
  bool lower = false;
  /// A byte of `pair_second` is special too if it follows one of `pair_first`. This finds rare
  /// pairs of bytes that are each too common to stop at.
  AsciiSet pair_first;
  AsciiSet pair_second;
};

/// One bit for each of 64 bytes, the first byte in the lowest bit.
struct ScanBlock {
  static constexpr std::size_t bytes = 64;

  std::uint64_t word;
  std::uint64_t complex;  ///< markup, and every byte outside ASCII
  std::uint64_t special;
  std::uint64_t line_feed;
  std::uint64_t cut;  ///< forces a term boundary before this byte; the scan sets it to 0

  bool operator==(const ScanBlock&) const = default;
};

/// The number of blocks for a text of this size. The last block is never full, so every run of bits
/// ends inside a block.
constexpr std::size_t block_count(std::size_t bytes) {
  return bytes / ScanBlock::bytes + 1;
}

/// Fills `block_count(text.size())` blocks, and copies the text to `copy`, lower-casing ASCII if
/// the rules say so. `text` and `copy` must be padded, and may be the same memory. The padding of
/// `copy` is overwritten. Returns whether any byte is `complex`.
using ScanFunction = bool (*)(std::string_view text, const ScanRules& rules, char* copy,
                              ScanBlock* blocks);

/// A plain byte-by-byte scan, which the tests compare with the vector versions.
bool scan_scalar(std::string_view text, const ScanRules& rules, char* copy, ScanBlock* blocks);

struct ScanTarget {
  std::string_view name;
  ScanFunction scan;
};

/// The scan for each instruction set that this CPU has, fastest first.
std::vector<ScanTarget> scan_targets();

}  // namespace tfidf
