#include "options/word_list.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <limits>

#include "support/error.hpp"

namespace tfidf {
namespace {

// A short list, such as the stop words, is searched for every token. A nearly empty index lets most
// searches end at their first slot.
constexpr std::size_t least_index_slots = 4096;

}  // namespace

std::uint64_t WordList::hash_word(std::string_view word) {
  return XXH3_64bits(word.data(), word.size());
}

void WordList::grow_index() {
  index_.assign(std::max(least_index_slots, 2 * index_.size()), 0);
  for (std::uint32_t position = 0; position < size(); ++position) {
    const std::string_view word = (*this)[position];
    const std::uint64_t hash = hash_word(word);
    index_[slot_of(word, hash)] = tag_of(hash) | (position + 1);
  }
}

bool WordList::add(std::string_view word) {
  if (2 * (size() + 1) > index_.size()) grow_index();
  const std::uint64_t hash = hash_word(word);
  const std::size_t slot = slot_of(word, hash);
  if (index_[slot] != 0) return false;
  if (bytes_.size() + word.size() > std::numeric_limits<std::uint32_t>::max()) {
    fail("a list of terms cannot hold more than 4 GiB");
  }
  bytes_ += word;
  ends_.push_back(static_cast<std::uint32_t>(bytes_.size()));
  index_[slot] = tag_of(hash) | static_cast<std::uint32_t>(size());
  return true;
}

std::size_t WordList::memory() const {
  return bytes_.capacity() + (ends_.capacity() + index_.capacity()) * sizeof(std::uint32_t);
}

}  // namespace tfidf
