// Turns the masks of a scan into a list of the offsets where runs of word bytes begin and end.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "text/tokenizers/scan.hpp"

namespace tfidf {

/// Finds the edges of a text, which are the offsets where its runs begin and end. Pass it the
/// text's blocks in order, at most `most_blocks` at a time.
class EdgeFinder {
 public:
  static constexpr std::size_t most_blocks = 32;

  /// Returns the edges in these blocks, as offsets from the first. Beginnings and ends alternate.
  /// `in_run` says that the byte before the blocks is in a run, so that the first edge is an end.
  template <bool with_lines>
  std::span<const std::uint16_t> find(std::span<const ScanBlock> blocks, bool in_run) {
    std::uint16_t* out = edges_.data();
    std::size_t lines = 0;
    std::uint64_t carry = in_run ? 1 : 0;
    Offsets base{};
    for (const ScanBlock& block : blocks) {
      const std::uint64_t after_word = block.word << 1 | carry;
      carry = block.word >> 63;
      const std::uint64_t edges = block.word ^ after_word;
      const std::uint64_t cuts = block.word & after_word & block.cut;
      for (std::uint64_t feeds = with_lines ? block.line_feed : 0; feeds != 0; feeds &= feeds - 1) {
        const std::uint64_t so_far = feeds ^ (feeds - 1);
        std::size_t count = out - edges_.data() + std::popcount(edges & so_far);
        if (cuts != 0) count += std::size_t{2} * std::popcount(cuts & so_far);
        line_ends_[lines++] = static_cast<std::uint16_t>(count);
      }
      if (cuts != 0) [[unlikely]] {
        out = list_with_cuts(edges, cuts, base[0], out);
        base += static_cast<std::uint16_t>(ScanBlock::bytes);
        continue;
      }
      // A loop over the set bits would end on a mispredicted branch in every block.
#pragma GCC unroll 8
      for (int shift = 0; shift < 64; shift += 8) {
        const auto byte = static_cast<std::uint8_t>(edges >> shift);
        const Offsets offsets = std::bit_cast<Offsets>(table.places[byte]) + base;
        std::memcpy(out, &offsets, sizeof offsets);
        out += table.counts[byte];
        base += 8;
      }
    }
    line_count_ = lines;
    return {edges_.data(), out};
  }

  /// For each line feed that `find` met `with_lines`, the number of edges up to it.
  std::span<const std::uint16_t> line_ends() const {
    return {line_ends_.data(), line_count_};
  }

 private:
  using Offsets = std::uint16_t __attribute__((vector_size(16)));

  /// A cut ends one run and begins another.
  static std::uint16_t* list_with_cuts(std::uint64_t edges, std::uint64_t cuts, std::uint16_t base,
                                       std::uint16_t* out) {
    for (edges |= cuts; edges != 0; edges &= edges - 1) {
      const int place = std::countr_zero(edges);
      out[0] = out[1] = static_cast<std::uint16_t>(base + place);
      out += 1 + (cuts >> place & 1);
    }
    return out;
  }

  /// The set bits of each byte.
  struct Table {
    alignas(16) std::array<std::array<std::uint16_t, 8>, 256> places;
    std::array<std::uint8_t, 256> counts;
  };
  static constexpr Table table = [] {
    Table made{};
    for (unsigned byte = 0; byte < 256; ++byte) {
      for (std::uint16_t bit = 0; bit < 8; ++bit) {
        if ((byte >> bit & 1) != 0) made.places[byte][made.counts[byte]++] = bit;
      }
    }
    return made;
  }();

  std::array<std::uint16_t, 2 * most_blocks * ScanBlock::bytes + 8> edges_;
  std::array<std::uint16_t, most_blocks * ScanBlock::bytes> line_ends_;
  std::size_t line_count_ = 0;
};

}  // namespace tfidf
