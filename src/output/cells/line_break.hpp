#pragma once

#include <array>
#include <cstring>

#include "output/cells/number.hpp"
#include "weights/row.hpp"

namespace tfidf {

/// The bytes between one weight of a row and the next term, in TSV or CSV: a line feed, the row's
/// id and the separator. Writing them may overwrite any of the `number_room` bytes at `out`.
class LineBreak {
 public:
  /// The longest id that fits. The id is not escaped, so it must not need that.
  static constexpr std::size_t longest_id = number_room - 2;

  LineBreak(const Row& row, char separator) {
    if (!row.id && row.number < digits::word_limit) [[likely]] {
      // The bytes are assembled in registers. Storing them and reading them back would have to wait
      // for the pending stores to the output.
      const auto [word, count] = digits::significant(static_cast<std::uint32_t>(row.number));
      const std::uint64_t sign = static_cast<unsigned char>(separator);
      head_ = count < 7 ? Head{(word | sign << count * 8) << 8 | '\n', 0}
                        : Head{word << 8 | '\n', word >> 56 | sign << (count - 7) * 8};
      size_ = count + 2;
      return;
    }
    std::array<char, 1 + number_room> bytes{'\n'};
    char* const id = bytes.data() + 1;
    char* const end = row.id ? id + row.id->copy(id, number_room) : write_integer(id, row.number);
    *end = separator;
    size_ = end + 1 - bytes.data();
    std::memcpy(&head_, bytes.data(), sizeof head_);
    std::memcpy(&tail_, bytes.data() + sizeof head_, sizeof tail_);
  }

  /// Starts the first line, which has no line feed before it.
  char* open(char* out) const {
    const Head head{head_[0] >> 8 | head_[1] << 56, head_[1] >> 8};
    std::memcpy(out, &head, sizeof head);
    std::memcpy(out + sizeof head - 1, &tail_, sizeof tail_);
    return out + size_ - 1;
  }

  char* write(char* out) const {
    std::memcpy(out, &head_, sizeof head_);
    if (size_ > sizeof head_) [[unlikely]]
      std::memcpy(out + sizeof head_, &tail_, sizeof tail_);
    return out + size_;
  }

  /// Takes back all but the line feed of the last `write`.
  char* close(char* out) const { return out - size_ + 1; }

 private:
  using Head = std::uint64_t __attribute__((vector_size(16)));
  Head head_;
  Head tail_{};
  std::size_t size_;
};

}  // namespace tfidf
