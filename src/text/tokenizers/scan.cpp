// Highway includes this file once for each instruction set.
#include "text/tokenizers/scan.hpp"

#if !defined(__x86_64__) && !defined(__i386__)
#define HWY_COMPILE_ONLY_STATIC
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/tokenizers/scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tfidf::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || !defined(__BYTE_ORDER__) || \
    __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__

bool scan_vectors(std::string_view text, const ScanRules& rules, char* copy, ScanBlock* blocks) {
  return scan_scalar(text, rules, copy, blocks);
}

#else

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::CappedTag<std::uint8_t, ScanBlock::bytes>;

HWY_INLINE std::uint64_t bits_of(hn::Mask<ByteTag> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(ByteTag(), mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

bool scan_vectors(std::string_view text, const ScanRules& rules, char* copy, ScanBlock* blocks) {
  alignas(16) static constexpr std::uint8_t column_bits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
  const ByteTag tag;
  const auto columns = hn::LoadDup128(tag, column_bits);
  const auto word = hn::LoadDup128(tag, rules.word.rows.data());
  const auto markup = hn::LoadDup128(tag, rules.markup.rows.data());
  const auto special = hn::LoadDup128(tag, rules.special.rows.data());
  const auto pair_first = hn::LoadDup128(tag, rules.pair_first.rows.data());
  const auto pair_second = hn::LoadDup128(tag, rules.pair_second.rows.data());
  const auto case_bit = hn::Set(tag, rules.lower ? 0x20 : 0);
  const auto* from = reinterpret_cast<const std::uint8_t*>(text.data());
  auto* to = reinterpret_cast<std::uint8_t*>(copy);

  std::uint64_t any_complex = 0;
  std::uint64_t firsts_before = 0;
  for (std::size_t start = 0; start <= text.size(); start += ScanBlock::bytes) {
    ScanBlock block{};
    std::uint64_t firsts = 0;
    std::uint64_t seconds = 0;
    std::uint64_t hashes = 0;
    std::uint64_t zeros = 0;
    for (std::size_t lane = 0; lane < ScanBlock::bytes; lane += hn::Lanes(tag)) {
      const auto bytes = hn::LoadU(tag, from + start + lane);
      const auto row = hn::And(bytes, hn::Set(tag, 15));
      // For a byte outside ASCII, `column` is zero, so the byte appears to be in every set.
      const auto column = hn::TableLookupBytes(columns, hn::ShiftRight<4>(bytes));
      const auto in_word = hn::Eq(hn::And(hn::TableLookupBytes(word, row), column), column);
      const auto in_markup = hn::Eq(hn::And(hn::TableLookupBytes(markup, row), column), column);
      const auto in_special = hn::Eq(hn::And(hn::TableLookupBytes(special, row), column), column);
      const auto outside = hn::Eq(column, hn::Zero(tag));
      block.word |= bits_of(hn::AndNot(outside, in_word)) << lane;
      block.complex |= bits_of(in_markup) << lane;
      block.special |= bits_of(hn::AndNot(outside, in_special)) << lane;
      block.line_feed |= bits_of(hn::Eq(bytes, hn::Set(tag, '\n'))) << lane;
      hashes |= bits_of(hn::Eq(bytes, hn::Set(tag, '#'))) << lane;
      zeros |= bits_of(hn::Eq(bytes, hn::Set(tag, '0'))) << lane;
      const auto first = hn::And(hn::TableLookupBytes(pair_first, row), column);
      const auto second = hn::And(hn::TableLookupBytes(pair_second, row), column);
      firsts |= bits_of(hn::Ne(first, hn::Zero(tag))) << lane;
      seconds |= bits_of(hn::Ne(second, hn::Zero(tag))) << lane;

      const auto capital = hn::Lt(hn::Sub(bytes, hn::Set(tag, 'A')), hn::Set(tag, 26));
      hn::StoreU(hn::Or(bytes, hn::IfThenElseZero(capital, case_bit)), tag, to + start + lane);
    }
    block.complex &= ~(hashes & ~zeros >> 1);  // the shift leaves the block's last byte alone
    block.special |= seconds & (firsts << 1 | firsts_before >> 63);
    firsts_before = firsts;
    const std::size_t left = text.size() - start;
    const std::uint64_t inside = left < ScanBlock::bytes ? (std::uint64_t{1} << left) - 1 : ~0ULL;
    *blocks++ = {block.word & inside, block.complex & inside, block.special & inside,
                 block.line_feed & inside, 0};
    any_complex |= block.complex & inside;
  }
  return any_complex != 0;
}

#endif

}  // namespace tfidf::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tfidf {

// We check the CPU ourselves because Highway's dispatch is in its shared library, which spends 7 ms
// calibrating a timer when it loads. This way the library is never needed.
std::vector<ScanTarget> scan_targets() {
  std::vector<ScanTarget> targets;
#if HWY_ARCH_X86
  const auto offer = [&targets](std::string_view name, ScanFunction function, bool supported) {
    if (function != nullptr && supported) targets.push_back({name, function});
  };
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  offer("AVX-512", HWY_CHOOSE_AVX3(scan_vectors), avx512);
  offer("AVX2", HWY_CHOOSE_AVX2(scan_vectors), avx2);
  offer("SSE4", HWY_CHOOSE_SSE4(scan_vectors), __builtin_cpu_supports("sse4.2"));
  offer("SSSE3", HWY_CHOOSE_SSSE3(scan_vectors), __builtin_cpu_supports("ssse3"));
#endif
  targets.push_back({"baseline", HWY_STATIC_DISPATCH(scan_vectors)});
  return targets;
}

bool scan_scalar(std::string_view text, const ScanRules& rules, char* copy, ScanBlock* blocks) {
  for (std::size_t index = 0; index < block_count(text.size()); ++index) blocks[index] = {};
  bool any_complex = false;
  bool follows_first = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    ScanBlock& block = blocks[at / ScanBlock::bytes];
    const std::uint64_t bit = std::uint64_t{1} << at % ScanBlock::bytes;
    if (rules.word.contains(byte)) block.word |= bit;
    if (rules.special.contains(byte)) block.special |= bit;
    if (follows_first && rules.pair_second.contains(byte)) block.special |= bit;
    follows_first = rules.pair_first.contains(byte);
    if (byte == '\n') block.line_feed |= bit;
    const bool ends_block = (at + 1) % ScanBlock::bytes == 0;
    const bool is_plain_hash = byte == '#' && !ends_block && *(&text[at] + 1) != '0';
    if ((rules.markup.contains(byte) && !is_plain_hash) || (byte & 0x80) != 0) {
      block.complex |= bit;
      any_complex = true;
    }
    copy[at] = rules.lower && byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte | 0x20) : byte;
  }
  return any_complex;
}

}  // namespace tfidf
#endif
