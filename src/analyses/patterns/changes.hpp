// The kinds that changed between two logs.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "analyses/patterns/overview.hpp"
#include "analyses/patterns/rate_change.hpp"

namespace tfidf {

std::string_view name_of(Change change);

class Changes {
 public:
  /// They are in order of their change, and then of their first lines. With `severe_first`, their
  /// severity comes before their lines.
  Changes(Job& job, const KindFinder& finder, bool severe_first, Budget memory, Budget for_sorting);

  void walk(const std::function<void(Change, const LineKind&)>& visit) const;

 private:
  double growth_;
  SpillList kinds_;
};

/// What a table or report shows. The changes must be in order of their lines. `top` may be
/// `all_results`, which leaves the number to the medium.
struct ChosenChanges {
  ChosenChanges(const Changes& changes, KindFinder& finder, std::uint64_t top, Medium medium);

  std::vector<ChosenSection> sections;
  std::string conclusion;
};

}  // namespace tfidf
