#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

#include "counts/key.hpp"
#include "support/walk.hpp"
#include "tfidf/error.hpp"

namespace tfidf {

/// The column number given to a term that is left out of the vocabulary.
inline constexpr std::uint64_t dropped = std::numeric_limits<std::uint64_t>::max();

/// A term and its counts, in a batch's dictionary or in the `FrequencyTable`. Two entries fill a
/// cache line.
struct Entry {
  Key key;
  std::uint64_t df;
  union {
    std::uint64_t total;   ///< occurrences in all documents; used while counting
    std::uint64_t column;  ///< replaces `total` once the vocabulary is chosen
  };
};

/// A term's document frequency and output column, which is all that weighing needs to know about
/// it.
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
