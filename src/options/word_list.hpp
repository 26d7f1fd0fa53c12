#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tfidf {

/// Distinct words in a fixed order, stored compactly, with a hash index.
class WordList {
 public:
  /// False, and no change, if the word is there already.
  bool add(std::string_view word);

  std::size_t size() const { return ends_.size(); }
  std::string_view operator[](std::size_t position) const;
  std::optional<std::size_t> find(std::string_view word) const;

  /// The bytes that it occupies.
  std::size_t memory() const;

 private:
  /// The slot of `index_` that holds the word, or the empty one where it belongs.
  std::size_t slot_of(std::string_view word) const;

  std::string bytes_;
  std::vector<std::uint32_t> ends_;
  std::vector<std::uint32_t> index_;  ///< position + 1, or 0 for an empty slot
};

}  // namespace tfidf
