#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "analyses/patterns/kind_finder.hpp"

namespace tfidf {

/// Tells which lines of an endless stream are the first of a new kind, in fixed memory.
class Novelty {
 public:
  /// `baseline` has found its kinds, and outlives this.
  Novelty(Job& job, const KindFinder& baseline);

  /// Whether the line's kind is neither in the baseline nor was met before.
  bool is_first_of_new_kind(std::string_view masked_line);

 private:
  bool is_in_baseline(std::uint64_t kind);

  /// Adds the kind to the recent ones. Returns whether it was among those, or the earlier ones.
  bool remember(std::uint64_t kind);

  /// Counts a kind's words in their contexts. Returns whether that shows one of them to be a value.
  bool count_variants(std::string_view words);

  const VariableContexts& variable_contexts_;
  SpillArray<std::uint64_t> baseline_;  ///< the sorted hashes of its kinds
  Buffer<char> scratch_;

  // When the recent kinds reach their limit, they replace the earlier ones.
  std::unordered_set<std::uint64_t> recent_kinds_;
  std::unordered_set<std::uint64_t> earlier_kinds_;

  std::unordered_map<std::uint64_t, std::uint32_t> variants_;  ///< their number, by context
};

}  // namespace tfidf
