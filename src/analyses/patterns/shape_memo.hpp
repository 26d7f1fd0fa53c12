// Most lines of a log differ from a recent one only in their digits, and then have the same masked
// line. Looking such a line up takes a fraction of the time that masking it does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "counts/batch/dictionary.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf {

/// Remembers a number for the *shapes* of recent texts. A shape is a text with 0 for each digit.
/// Each thread needs its own.
class ShapeMemo {
 public:
  /// What `remember` was given for the same shape and tag. The text is padded, and the tag has at
  /// most `padding` bytes.
  std::optional<std::uint32_t> find(std::string_view text, std::string_view tag);

  /// After `find` has succeeded: the parts of its text that lie where the remembered values did.
  std::span<const std::string_view> values();

  /// After `find` has failed. `values` are views of its text.
  void remember(std::uint32_t number, std::span<const std::string_view> values);

  void clear();

 private:
  struct ValuePlace {
    std::uint16_t start;
    std::uint16_t size;
  };

  struct Memory {
    std::optional<std::uint32_t> number;
    std::uint32_t first_place = 0;
    std::uint32_t place_count = 0;
  };

  Dictionary shapes_;
  Buffer<Memory> memories_;  ///< one for each shape
  Buffer<ValuePlace> places_;
  Buffer<char> shape_;
  std::string_view text_;
  Memory* current_ = nullptr;  ///< that of `text_`, or null if the text is too long
  std::vector<std::string_view> values_;
};

}  // namespace tfidf
