#pragma once

namespace tfidf {

/// Starts to bring memory into the cache. The address need not be valid.
///
/// Use this instead of `__builtin_prefetch`. GCC finds that a function which only prefetches has no
/// effect, and removes the calls to it. The empty statement counts as an effect.
[[gnu::always_inline]] inline void fetch_ahead(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

}  // namespace tfidf
