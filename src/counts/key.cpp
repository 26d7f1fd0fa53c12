#include "counts/key.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tfidf {

std::uint32_t Key::hash_of(std::string_view long_term) {
  return static_cast<std::uint32_t>(XXH3_64bits(long_term.data(), long_term.size()));
}

}  // namespace tfidf
