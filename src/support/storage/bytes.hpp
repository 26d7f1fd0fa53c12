// Numbers and strings as bytes: little-endian words, LEB128 varints, and strings after their
// length.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "support/storage/buffer.hpp"
#include "tfidf/error.hpp"

namespace tfidf {

/// Bytes that are not what their format says.
class Malformed : public Error {
 public:
  using Error::Error;
};

template <class T>
std::string_view bytes_of(std::span<T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <class T>
void put_fixed(Buffer<char>& out, const T& value) {
  out.append(bytes_of(std::span(&value, 1)));
}

inline constexpr std::size_t longest_varint = 10;

/// Returns the end of what it wrote.
inline char* write_varint(char* out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) *out++ = static_cast<char>(value | 0x80);
  *out++ = static_cast<char>(value);
  return out;
}

inline void put_varint(Buffer<char>& out, std::uint64_t value) {
  out.set_end(write_varint(out.room(longest_varint), value));
}

inline void put_varint(std::string& out, std::uint64_t value) {
  std::array<char, longest_varint> bytes{};
  out.append(bytes.data(), write_varint(bytes.data(), value));
}

/// `Bytes` is a `Buffer<char>` or a `std::string`.
template <class Bytes>
void put_string(Bytes& out, std::string_view text) {
  put_varint(out, text.size());
  out.append(text);
}

/// Takes values from the front of some bytes. Throws `Malformed` rather than pass their end.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes = {}) : rest_(bytes) {}

  bool done() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }

  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) throw Malformed("a field is cut short");
    const std::string_view taken(rest_.data(), size);
    rest_.remove_prefix(size);
    return taken;
  }

  template <class T>
  T fixed() {
    T value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = fixed<std::uint8_t>();
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return value;
    }
    throw Malformed("a number is too long");
  }

  std::string_view string() { return take(varint()); }

 private:
  std::string_view rest_;
};

}  // namespace tfidf
