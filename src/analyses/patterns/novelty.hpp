#pragma once

#include <cstdint>
#include <unordered_map>
#include <unordered_set>

#include "analyses/patterns/kind_finder.hpp"

namespace tfidf {

/// Tells which lines of an endless stream are the first of a new kind, in fixed memory.
class Novelty {
 public:
  /// `old_logs` has found its kinds for `diff`, and outlives this.
  explicit Novelty(const KindFinder& old_logs);

  /// Whether the line's kind is neither in the old logs nor was met before.
  bool is_first_of_new_kind(LineTemplate line_template);

 private:
  /// Adds the kind to the recent ones. Returns whether it was among those, or the earlier ones.
  bool remember(std::uint64_t kind);

  /// Counts a kind's words in their contexts. Returns whether that shows one of them to be a value.
  bool count_variants(const LineTemplate& kind);

  const KindFinder& old_logs_;
  Buffer<char> scratch_;

  // When the recent kinds reach their limit, they replace the earlier ones.
  std::unordered_set<std::uint64_t> recent_kinds_;
  std::unordered_set<std::uint64_t> earlier_kinds_;

  std::unordered_map<std::uint64_t, Variants> variants_;  ///< by context
};

}  // namespace tfidf
