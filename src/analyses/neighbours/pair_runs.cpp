#include "analyses/neighbours/pair_runs.hpp"

#include <algorithm>
#include <utility>

namespace tfidf::neighbours {

PairRuns::Cursor::Cursor(const PairRuns& runs, Extent run, std::size_t window_bytes)
    : extents_(runs.extents_, run.begin, (run.end - run.begin) / sizeof(Extent), window_bytes),
      pairs_(runs.pairs_, 0, 0, window_bytes) {}

bool PairRuns::Cursor::next() {
  while (pairs_.done()) {
    if (extents_.done()) return false;
    const Extent extent = extents_.next();
    pairs_.seek(extent.begin, (extent.end - extent.begin) / sizeof(Pair));
  }
  pair_ = pairs_.next();
  return true;
}

PairRuns::PairRuns(Budget memory, TempSpace& temp)
    : memory_(memory), extents_(memory.take_one_in(8), temp), pairs_(memory, temp) {}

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
  ArrayReader<Extent> extents(extents_, 0, extents_.size() / sizeof(Extent));
  for (Extent section{}; section.end < extents_.size(); section.begin = section.end) {
    for (std::uint64_t taken = 0; taken < pairs && section.end < extents_.size();
         section.end += sizeof(Extent)) {
      const Extent extent = extents.next();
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
    cursors.emplace_back(*this, run, std::min(memory_.count_of(runs_.size()), largest_window));
  }
  return KWayMerge(std::move(cursors));
}

}  // namespace tfidf::neighbours
