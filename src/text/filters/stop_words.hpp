#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "text/term_filter.hpp"
#include "text/tokenizers/markup.hpp"
#include "text/unicode/char_table.hpp"

namespace tfidf {

/// A fixed set of words, folded as the text is. Thread-safe.
class StopWords {
 public:
  StopWords(const std::vector<std::string>& words, const CharTable& table, Markup markup);

  bool contains(std::string_view word) const;
  std::size_t memory() const { return bytes_.size() + slots_.size() * sizeof(Slot); }

  /// Drops these words. It must not outlive the set.
  std::unique_ptr<TermFilter> make_filter() const;

 private:
  struct Slot {
    std::size_t offset = 0;
    std::uint32_t size = 0;  ///< 0 if the slot is free
    std::uint32_t hash = 0;
  };

  /// The slot that holds `word`, or the free one where it would go.
  std::size_t find(std::string_view word, std::uint64_t hash) const;

  std::string bytes_;
  std::vector<Slot> slots_;
};

}  // namespace tfidf
