#include "analyses/patterns/rate_change.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tfidf {
namespace {

constexpr double large_factor = 3;

// Chance exceeds this G² once in 100,000 times, and a log may have thousands of kinds.
constexpr double significant_g_squared = 19.5;

// A kind with fewer lines than this in either log has a ratio that is mostly chance.
constexpr std::uint64_t reliable_count = 5;

/// Finds the median of any number of ratios, to within 1%.
class RatioHistogram {
 public:
  void add(double ratio) {
    ++counts_[std::lround(std::log2(ratio) * steps_per_doubling)];
    ++size_;
  }

  bool empty() const { return size_ == 0; }

  /// Of the values between the two middle ratios, the nearest to 1.
  double median() const { return std::clamp(1.0, at((size_ - 1) / 2), at(size_ / 2)); }

 private:
  static constexpr double steps_per_doubling = 64;

  double at(std::uint64_t rank) const {
    auto step = counts_.begin();
    for (; rank >= step->second; ++step) rank -= step->second;
    return std::exp2(static_cast<double>(step->first) / steps_per_doubling);
  }

  std::map<long, std::uint64_t> counts_;
  std::uint64_t size_ = 0;
};

}  // namespace

double typical_growth(const Walk<LineKind>& kinds) {
  RatioHistogram shared;
  RatioHistogram reliable;
  TimeSpan old_times;
  TimeSpan new_times;
  kinds([&](const LineKind& kind) {
    old_times.add(kind.old_lines.times);
    new_times.add(kind.new_lines.times);
    const std::uint64_t lesser = std::min(kind.old_lines.count, kind.new_lines.count);
    if (lesser == 0 || kind.severity() >= Severity::warn) return;
    const double ratio =
        static_cast<double>(kind.new_lines.count) / static_cast<double>(kind.old_lines.count);
    shared.add(ratio);
    if (lesser >= reliable_count) reliable.add(ratio);
  });
  if (!reliable.empty()) return reliable.median();
  if (!shared.empty()) return shared.median();
  if (old_times.seconds() == 0 || new_times.seconds() == 0) return 1;
  return static_cast<double>(new_times.seconds()) / static_cast<double>(old_times.seconds());
}

std::optional<Change> change_of(std::uint64_t old_count, std::uint64_t new_count, double growth) {
  if (old_count == 0) return Change::appeared;
  if (new_count == 0) return Change::gone;
  const auto before = static_cast<double>(old_count);
  const auto after = static_cast<double>(new_count);
  const double expected_before = (before + after) / (1 + growth);
  const double g_squared = 2 * (before * std::log(before / expected_before) +
                                after * std::log(after / (expected_before * growth)));
  if (g_squared < significant_g_squared) return std::nullopt;
  const double factor = after / (before * growth);
  if (factor >= large_factor) return Change::more;
  // When most kinds burst at once they set the growth, but the others have not become fewer.
  if (factor <= 1 / large_factor && new_count < old_count) return Change::fewer;
  return std::nullopt;
}

}  // namespace tfidf
