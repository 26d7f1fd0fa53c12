#include "counts/runs/run_tree.hpp"

#include <algorithm>
#include <deque>

#include "support/error.hpp"

namespace tfidf {
namespace {

/// A reader's place in a merge, with the first bytes of its term as a big-endian number.
struct MergeHead {
  std::uint64_t prefix;
  RunReader* reader;
  std::size_t run;

  bool advance() {
    if (!reader->next()) return false;
    const std::string_view term = reader->current().term;
    std::memcpy(&prefix, term.data(), sizeof prefix);  // a reader's term is padded
    prefix = __builtin_bswap64(prefix);
    if (term.size() < sizeof prefix) prefix &= ~(~std::uint64_t{0} >> 8 * term.size());
    return true;
  }
};

bool comes_later(const MergeHead& a, const MergeHead& b) {
  if (a.prefix != b.prefix) return a.prefix > b.prefix;
  return a.reader->current().term > b.reader->current().term;
}

/// Calls `visit(sum, holders)` for each term, where `holders` are the heads that stand on it.
template <class Visit>
void merge_runs(std::span<const Run> runs, Visit visit) {
  std::deque<RunReader> readers;
  std::vector<MergeHead> heap;
  std::vector<MergeHead> holders;
  for (const Run& run : runs) holders.push_back({0, &readers.emplace_back(run), holders.size()});
  while (true) {
    for (MergeHead& head : holders) {
      if (!head.advance()) continue;
      heap.push_back(head);
      std::push_heap(heap.begin(), heap.end(), comes_later);
    }
    if (heap.empty()) return;
    holders.clear();
    TermCount sum{heap.front().reader->current().term};
    do {
      const TermCount& part = heap.front().reader->current();
      sum.df += part.df;
      sum.total = add_counts(sum.total, part.total);
      std::pop_heap(heap.begin(), heap.end(), comes_later);
      holders.push_back(heap.back());
      heap.pop_back();
    } while (!heap.empty() && !comes_later(heap.front(), holders.front()));
    visit(sum, holders);
  }
}

TermWalk walk_of_sum(std::span<const Run> runs) {
  return [runs](const TermVisitor& visit) {
    merge_runs(runs, [&](const TermCount& sum, const auto& /*holders*/) { visit(sum); });
  };
}

}  // namespace

RunTree::RunTree(std::vector<Run> leaves, RunStore& store, std::size_t memory) : store_(store) {
  std::size_t largest_block = 0;
  for (const Run& run : leaves) largest_block = std::max(largest_block, run.largest_block);
  const std::size_t per_run = RunReader::memory(largest_block) + ArrayWriter<TermColumn>::memory;
  fan_in_ = std::clamp<std::size_t>(memory / per_run, 2, 1024);

  levels_.push_back(std::move(leaves));
  while (levels_.back().size() > fan_in_) {
    std::vector<Run> parents;
    while (parents.size() * fan_in_ < levels_.back().size()) {
      parents.push_back(store.write(walk_of_sum(children(levels_.size() - 1, parents.size()))));
    }
    levels_.push_back(std::move(parents));
  }
}

std::span<const Run> RunTree::children(std::size_t level, std::size_t parent) const {
  const auto rest = std::span(levels_[level]).subspan(parent * fan_in_);
  return rest.first(std::min(fan_in_, rest.size()));
}

TermWalk RunTree::walk() const {
  return walk_of_sum(levels_.back());
}

void RunTree::distribute(const std::function<TermColumn(const TermCount&)>& assign) {
  SpillBuffer& file = store_.file();
  std::vector<std::uint64_t> offsets;
  const auto hand_down = [&](std::span<const Run> runs, const auto& column_of) {
    std::deque<ArrayWriter<TermColumn>> writers;
    for (const Run& run : runs) {
      offsets.push_back(file.reserve(run.terms * sizeof(TermColumn)));
      writers.emplace_back(file, offsets.back());
    }
    merge_runs(runs, [&](const TermCount& sum, const std::vector<MergeHead>& holders) {
      const TermColumn column = column_of(sum);
      for (const MergeHead& holder : holders) writers[holder.run].add(column);
    });
    for (auto& writer : writers) writer.flush();
  };

  hand_down(levels_.back(), assign);
  for (std::size_t level = levels_.size() - 1; level > 0; --level) {
    const std::vector<std::uint64_t> parent_offsets = std::exchange(offsets, {});
    for (std::size_t parent = 0; parent < parent_offsets.size(); ++parent) {
      // Merging the children again gives the parent's terms, in step with its columns.
      ArrayReader<TermColumn> known(file, parent_offsets[parent], levels_[level][parent].terms);
      hand_down(children(level - 1, parent), [&](const TermCount&) { return known.next(); });
    }
  }
  column_offsets_ = std::move(offsets);
}

ArrayReader<TermColumn> RunTree::columns(std::size_t leaf_index) const {
  return {store_.file(), column_offsets_[leaf_index], leaf(leaf_index).terms};
}

}  // namespace tfidf
