#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "text/tokenizers/scan.hpp"

namespace tfidf {

/// The bit masks of a scanned text, addressed by pointers into that text. The tokenizers differ
/// only in how they edit the `word` and `cut` bits before runs of `word` bits become terms.
class Masks {
 public:
  using Mask = std::uint64_t ScanBlock::*;

  Masks(std::string_view text, ScanBlock* blocks)
      : begin_(text.data()), end_(text.data() + text.size()), blocks_(blocks) {}

  const char* begin() const { return begin_; }
  const char* end() const { return end_; }
  std::span<const ScanBlock> blocks() const { return {blocks_, block_count(offset(end_))}; }

  bool test(Mask mask, const char* at) const { return (block(at).*mask & bit(at)) != 0; }
  void set(Mask mask, const char* at) { block(at).*mask |= bit(at); }
  void set(Mask mask, const char* from, const char* to) {
    for_range(from, to, [mask](ScanBlock& each, std::uint64_t bits) { each.*mask |= bits; });
  }
  void clear(Mask mask, const char* from, const char* to) {
    for_range(from, to, [mask](ScanBlock& each, std::uint64_t bits) { each.*mask &= ~bits; });
  }

  /// Makes exactly these bytes one term.
  void isolate(const char* from, const char* to) {
    for_range(from, to, [](ScanBlock& each, std::uint64_t bits) {
      each.word |= bits;
      each.cut &= ~bits;
    });
    set(&ScanBlock::cut, from);
    set(&ScanBlock::cut, to);
  }

  /// Unmarks each word byte that has no other beside it.
  void clear_lone_word_bytes() {
    ScanBlock* const last = &block(end_);
    std::uint64_t before = 0;
    for (ScanBlock* each = blocks_;; ++each) {
      const std::uint64_t word = each->word;
      const std::uint64_t after = each[each != last ? 1 : 0].word;  // the last block is never full
      each->word = word & (word << 1 | before >> 63 | word >> 1 | after << 63);
      if (each == last) return;
      before = word;
    }
  }

  /// The first byte at or after `from` whose bit is set; `end()` if there is none.
  const char* find(Mask mask, const char* from) const {
    return find_in(from, [mask](const ScanBlock& each) { return each.*mask; });
  }

  /// The first byte at or after `from` that is outside words, or has a cut before it.
  const char* run_end(const char* from) const {
    return find_in(from, [](const ScanBlock& each) { return ~each.word | each.cut; });
  }

 private:
  std::size_t offset(const char* at) const { return static_cast<std::size_t>(at - begin_); }
  ScanBlock& block(const char* at) const { return blocks_[offset(at) / ScanBlock::bytes]; }
  std::uint64_t bit(const char* at) const {
    return std::uint64_t{1} << offset(at) % ScanBlock::bytes;
  }

  template <class Bits>
  const char* find_in(const char* from, Bits bits_of) const {
    if (from >= end_) return end_;
    std::size_t index = offset(from) / ScanBlock::bytes;
    std::uint64_t bits = bits_of(blocks_[index]) & ~(bit(from) - 1);
    while (bits == 0) {
      if (++index == block_count(offset(end_))) return end_;
      bits = bits_of(blocks_[index]);
    }
    return begin_ + index * ScanBlock::bytes + std::countr_zero(bits);
  }

  template <class Action>
  void for_range(const char* from, const char* to, Action action) {
    ScanBlock* each = &block(from);
    std::uint64_t bits = ~(bit(from) - 1);
    for (; each != &block(to); ++each) {
      action(*each, bits);
      bits = ~std::uint64_t{0};
    }
    action(*each, bits & (bit(to) - 1));
  }

  const char* begin_;
  const char* end_;
  ScanBlock* blocks_;
};

}  // namespace tfidf
