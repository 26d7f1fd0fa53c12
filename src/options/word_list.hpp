#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tfidf {

/// A set of words that remembers the order in which they were added. The words are stored end to
/// end, with a hash index. Any number of threads may read it while none adds to it.
class WordList {
 public:
  /// Appends the word. Returns false, and adds nothing, if the word is already in the list.
  bool add(std::string_view word);

  std::size_t size() const { return ends_.size(); }
  std::string_view operator[](std::size_t position) const {
    const std::uint32_t start = position == 0 ? 0 : ends_[position - 1];
    return {bytes_.data() + start, ends_[position] - start};
  }

  /// Returns the position of the word, if it is in the list. This is inline because, with
  /// n-grams, every token is looked up among the stop words.
  std::optional<std::size_t> find(std::string_view word) const {
    if (index_.empty()) return std::nullopt;
    const std::uint32_t entry = index_[slot_of(word, hash_word(word))];
    if (entry == 0) return std::nullopt;
    return (entry & position_mask()) - 1;
  }

  /// The memory that the list occupies, in bytes.
  std::size_t memory() const;

 private:
  /// Returns the slot of `index_` that holds the word, or the empty slot where it belongs.
  std::size_t slot_of(std::string_view word, std::uint64_t hash) const {
    const std::uint32_t mask = position_mask();
    for (std::size_t slot = hash & mask;; slot = (slot + 1) & mask) {
      const std::uint32_t entry = index_[slot];
      if (entry == 0) return slot;
      if ((entry & ~mask) == tag_of(hash) && (*this)[(entry & mask) - 1] == word) return slot;
    }
  }

  static std::uint64_t hash_word(std::string_view word);
  std::uint32_t position_mask() const { return static_cast<std::uint32_t>(index_.size() - 1); }
  std::uint32_t tag_of(std::uint64_t hash) const {
    return static_cast<std::uint32_t>(hash >> 32) & ~position_mask();
  }
  void grow_index();

  std::string bytes_;
  std::vector<std::uint32_t> ends_;  ///< where each word ends in `bytes_`

  /// An open-addressing table in which 0 marks an empty slot. The bits under `position_mask` hold a
  /// word's position + 1. The bits above hold a tag from its hash, which rules out most other words
  /// without comparing their bytes.
  std::vector<std::uint32_t> index_;
};

}  // namespace tfidf
