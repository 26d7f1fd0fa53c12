#include "analyses/neighbours/pair_runs.hpp"

#include <algorithm>
#include <utility>

namespace tfidf::neighbours {

PairRuns::Cursor::Cursor(const PairRuns& runs, Extent run, std::size_t window_bytes)
    : extents_(runs.extents_, window_bytes),
      pairs_(runs.pairs_, window_bytes),
      unread_extents_(run) {}

bool PairRuns::Cursor::next() {
  while (unread_pairs_.begin == unread_pairs_.end) {
    if (unread_extents_.begin == unread_extents_.end) return false;
    unread_pairs_ = extents_.read_fixed<Extent>(unread_extents_.begin);
    unread_extents_.begin += sizeof(Extent);
  }
  pair_ = pairs_.read_fixed<Pair>(unread_pairs_.begin);
  unread_pairs_.begin += sizeof(Pair);
  return true;
}

PairRuns::PairRuns(std::size_t memory, TempSpace& temp)
    : memory_(memory), pairs_(memory / 8 * 7, temp), extents_(memory / 8, temp) {}

PairRuns::Extent PairRuns::store(std::span<const Pair> pairs) {
  const std::uint64_t begin = pairs_.append(bytes_of(pairs));
  return {begin, begin + pairs.size_bytes()};
}

void PairRuns::extend_run(std::span<const Extent> extents) {
  extents_.append(bytes_of(extents));
}

void PairRuns::end_run() {
  runs_.push_back({runs_.empty() ? 0 : runs_.back().end, extents_.size()});
}

void PairRuns::for_each_section(std::uint64_t pairs, const Visitor<Section>& visit) const {
  if (runs_.size() != 1) return visit(runs_);
  SpillWindow window(extents_, 8192);
  for (Extent section{}; section.end < extents_.size(); section.begin = section.end) {
    for (std::uint64_t taken = 0; taken < pairs && section.end < extents_.size();
         section.end += sizeof(Extent)) {
      const auto extent = window.read_fixed<Extent>(section.end);
      taken += (extent.end - extent.begin) / sizeof(Pair);
    }
    visit({section});
  }
}

KWayMerge<PairRuns::Cursor> PairRuns::merged(const Section& section) const {
  // Threads store their pairs in turns, so a large window would mostly be read in vain.
  constexpr std::size_t largest_window = 8192;
  std::vector<Cursor> cursors;
  cursors.reserve(section.size());
  for (const Extent& run : section) {
    cursors.emplace_back(*this, run, std::min(memory_ / runs_.size(), largest_window));
  }
  return KWayMerge(std::move(cursors));
}

}  // namespace tfidf::neighbours
