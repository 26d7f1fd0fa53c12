// In a *front-coded* list, terms are sorted, and each is stored as the number of first bytes that
// it shares with the one before, and the *rest*. A search need not put the terms together again.
// Suppose that a term sorts before the wanted one, and matches its first `n` bytes. If the next
// term shares more than `n`, it sorts before it too. Otherwise only its rest need be compared.
#pragma once

#include <cstddef>
#include <string_view>

namespace tfidf {

/// How many first bytes two strings have in common.
inline std::size_t common_size(std::string_view a, std::string_view b) {
  std::size_t size = 0;
  while (size < a.size() && size < b.size() && a[size] == b[size]) ++size;
  return size;
}

/// Whether `a` sorts before `b`, given their `common_size`.
inline bool sorts_before(std::string_view a, std::string_view b, std::size_t common) {
  return common < b.size() && (common == a.size() || (a[common] & 0xff) < (b[common] & 0xff));
}

}  // namespace tfidf
