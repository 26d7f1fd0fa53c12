#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

#include "counts/key.hpp"
#include "support/walk.hpp"
#include "tfidf/error.hpp"

namespace tfidf {

/// The column of a term that is not kept.
inline constexpr std::uint64_t dropped = std::numeric_limits<std::uint64_t>::max();

/// A term in a batch's dictionary or in the global table. Two fill a cache line.
struct Entry {
  Key key;
  std::uint64_t df;
  union {
    std::uint64_t total;   ///< while terms are counted
    std::uint64_t column;  ///< while they are weighed
  };
};

/// All that weighing needs to know of a term.
struct TermColumn {
  std::uint64_t df;
  std::uint64_t column;
};

struct TermCount {
  std::string_view term;
  std::uint64_t df = 0;
  std::uint64_t total = 0;
};

inline std::uint64_t add_counts(std::uint64_t a, std::uint64_t b) {
  if (a + b < a) throw Error("the models' counts add up to more than 64 bits can hold");
  return a + b;
}

using TermVisitor = Visitor<TermCount>;

/// Visits terms in byte order.
using TermWalk = Walk<TermCount>;

}  // namespace tfidf
