#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace tfidf {

static_assert(std::endian::native == std::endian::little, "keys and files are little-endian");

/// A term as a 16-byte hash table key. A *short* term, of up to 15 bytes, is stored in the key
/// itself, followed by zeros, with its length in the last byte. A *long* term is stored elsewhere,
/// and the key holds its address, length and hash.
class Key {
 public:
  static constexpr std::size_t inline_limit = 15;

  Key() = default;

  /// 16 bytes must be readable from the start of `term`. A long term must outlive the key.
  static Key from_padded(std::string_view term) {
    if (term.size() > inline_limit) [[unlikely]] {
      return from_long(term);
    }
    Words text, mask;
    std::memcpy(&text, term.data(), sizeof text);
    std::memcpy(&mask, &masks[term.size()], sizeof mask);
    return std::bit_cast<Key>((text | Words{0, std::uint64_t{0xff} << 56}) & mask);
  }

  static Key from(std::string_view term) {
    if (term.size() > inline_limit) return from_long(term);
    std::array<char, 16> padded{};
    term.copy(padded.data(), term.size());
    return from_padded({padded.data(), term.size()});
  }

  bool is_long() const { return (high_ & long_flag) != 0; }
  std::size_t size() const { return is_long() ? (high_ & ~long_flag) >> 32 : high_ >> 56; }

  /// A short term's view points into this very key.
  std::string_view view() const {
    return {is_long() ? std::bit_cast<const char*>(low_) : reinterpret_cast<const char*>(this),
            size()};
  }

  /// Copies a long term to `storage`, which must have room for it, and makes the key point to the
  /// copy.
  void move_to(char* storage) {
    std::memcpy(storage, view().data(), size());
    low_ = std::bit_cast<std::uint64_t>(storage);
  }

  std::uint64_t hash() const { return mix(low_ & ((high_ >> 63) - 1)); }

  /// A weaker hash that costs less. Only its upper bits are well mixed.
  std::uint64_t quick_hash() const { return is_long() ? high_ << 32 : quick_short_hash(); }

  /// The same for a short key. The result is meaningless for a long key.
  std::uint64_t quick_short_hash() const {
    return low_ * 0x9e37'79b9'7f4a'7c15 + high_ * 0xd6e8'feb8'6659'fd93;
  }

  /// Compares without branching. Unlike `==`, it returns false for equal long terms that are stored
  /// at different addresses.
  bool is_identical(const Key& other) const {
    return ((low_ ^ other.low_) | (high_ ^ other.high_)) == 0;
  }

  bool operator==(const Key& other) const {
    return high_ == other.high_ && (low_ == other.low_ || (is_long() && view() == other.view()));
  }

 private:
  using Words = std::uint64_t __attribute__((vector_size(16)));

  static constexpr std::uint64_t long_flag = std::uint64_t{1} << 63;
  /// One mask for each term size. It has all bits set in the term's bytes, and the size in the last
  /// byte.
  static constexpr auto masks = [] {
    std::array<std::array<std::uint64_t, 2>, inline_limit + 1> table{};
    for (std::size_t size = 0; size <= inline_limit; ++size) {
      for (std::size_t byte = 0; byte < size; ++byte) {
        table[size][byte / 8] |= std::uint64_t{0xff} << byte % 8 * 8;
      }
      table[size][1] |= std::uint64_t{size} << 56;
    }
    return table;
  }();

  // The key is built in registers. Storing its two halves and then reading all 16 bytes would stall
  // the processor.
  static Key from_long(std::string_view term) {
    return std::bit_cast<Key>(Words{std::bit_cast<std::uint64_t>(term.data()),
                                    long_flag | std::uint64_t{term.size()} << 32 | hash_of(term)});
  }
  static std::uint32_t hash_of(std::string_view long_term);

  std::uint64_t mix(std::uint64_t low) const {
    // No UTF-8 text equals either constant, so neither factor can be zero.
    __extension__ using Wide = unsigned __int128;
    const std::uint64_t a = low ^ 0x9e3779b9ff4a7c15;
    const std::uint64_t b = high_ ^ 0x51b54a32d1ffed03;
    return static_cast<std::uint64_t>(Wide{a} * b >> 64) ^ a * b;
  }

  std::uint64_t low_;
  std::uint64_t high_;
};

}  // namespace tfidf
