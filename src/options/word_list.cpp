#include "options/word_list.hpp"

#include <algorithm>
#include <functional>
#include <limits>

#include "support/error.hpp"

namespace tfidf {

bool WordList::add(std::string_view word) {
  if (2 * (size() + 1) > index_.size()) {
    index_.assign(std::max<std::size_t>(16, 2 * index_.size()), 0);
    for (std::uint32_t position = 0; position < size(); ++position) {
      index_[slot_of((*this)[position])] = position + 1;
    }
  }
  const std::size_t slot = slot_of(word);
  if (index_[slot] != 0) return false;
  if (bytes_.size() + word.size() > std::numeric_limits<std::uint32_t>::max()) {
    fail("a list of terms cannot hold more than 4 GiB");
  }
  bytes_ += word;
  ends_.push_back(static_cast<std::uint32_t>(bytes_.size()));
  index_[slot] = static_cast<std::uint32_t>(size());
  return true;
}

std::string_view WordList::operator[](std::size_t position) const {
  const std::uint32_t start = position == 0 ? 0 : ends_[position - 1];
  return {bytes_.data() + start, ends_[position] - start};
}

std::optional<std::size_t> WordList::find(std::string_view word) const {
  if (index_.empty()) return std::nullopt;
  const std::uint32_t entry = index_[slot_of(word)];
  if (entry == 0) return std::nullopt;
  return entry - 1;
}

std::size_t WordList::memory() const {
  return bytes_.capacity() + (ends_.capacity() + index_.capacity()) * sizeof(std::uint32_t);
}

std::size_t WordList::slot_of(std::string_view word) const {
  const std::size_t mask = index_.size() - 1;
  std::size_t slot = std::hash<std::string_view>()(word) & mask;
  while (index_[slot] != 0 && (*this)[index_[slot] - 1] != word) slot = (slot + 1) & mask;
  return slot;
}

}  // namespace tfidf
