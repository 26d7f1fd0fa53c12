#include "counts/key.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tfidf {

Key Key::from_long(std::string_view term) {
  Key key;
  key.low_ = std::bit_cast<std::uint64_t>(term.data());
  key.high_ = long_flag | std::uint64_t{term.size()} << 32 |
              static_cast<std::uint32_t>(XXH3_64bits(term.data(), term.size()));
  return key;
}

}  // namespace tfidf
