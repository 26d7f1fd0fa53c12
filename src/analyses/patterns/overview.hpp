// Gathers what a table or report shows of the kinds that `patterns` or `diff` has chosen.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "analyses/analysis.hpp"
#include "analyses/patterns/kind_finder.hpp"
#include "output/listings/log_overview.hpp"

namespace tfidf {

/// No table or report has more rows of one change, whatever --top says.
inline constexpr std::uint64_t most_shown_kinds = 500;

struct ChosenKind {
  LineKind kind;
  std::uint64_t pattern = 0;
  bool continues_block = false;
};

struct ChosenSection {
  std::string title;
  std::string note;
  std::vector<ChosenKind> kinds;
};

enum class Comparison { none, two_logs, one_log_at_time };

/// Fills in all but the overview's words. It reads the lines again, so the finder must have
/// `LineDetail::values`.
LogOverview overview_of(Job& job, KindFinder& finder, const ShownFields& shown,
                        const std::vector<ChosenSection>& sections, Comparison comparison,
                        Medium medium, Budget memory);

/// Counts kinds, to say which of them are not shown.
class KindCount {
 public:
  void add(const LineKind& kind) { change(kind, 1); }
  void remove(const LineKind& kind) { change(kind, ~std::uint64_t{0}); }
  std::uint64_t kinds() const { return kinds_; }

  /// Such as "12 new kinds (3 of them errors)". `adjective` may be empty.
  std::string describe(std::string_view adjective) const;

 private:
  void change(const LineKind& kind, std::uint64_t step) {
    kinds_ += step;
    if (kind.severity() >= Severity::error) errors_ += step;
  }

  std::uint64_t kinds_ = 0;
  std::uint64_t errors_ = 0;
};

}  // namespace tfidf
