#include "counts/runs/run_tree.hpp"

#include <algorithm>
#include <compare>
#include <cstring>
#include <deque>
#include <utility>

#include "support/error.hpp"
#include "support/storage/kway_merge.hpp"

namespace tfidf {
namespace {

/// Presents a run to `KWayMerge`.
class RunSource {
 public:
  /// Orders terms by their bytes. The prefix settles most comparisons without reading the term.
  struct SortKey {
    std::uint64_t prefix;  ///< the term's first eight bytes as a big-endian number
    std::string_view term;

    std::strong_ordering operator<=>(const SortKey& other) const {
      return prefix != other.prefix ? prefix <=> other.prefix : term <=> other.term;
    }
    bool operator==(const SortKey&) const = default;
  };

  explicit RunSource(const Run& run) : reader_(run) {}

  bool next() { return reader_.next(); }
  const TermCount& current() const { return reader_.current(); }

  SortKey key() const {
    const std::string_view term = current().term;
    std::uint64_t prefix = 0;
    std::memcpy(&prefix, term.data(), sizeof prefix);  // a reader's term is padded
    prefix = __builtin_bswap64(prefix);
    if (term.size() < sizeof prefix) prefix &= ~(~std::uint64_t{0} >> 8 * term.size());
    return {prefix, term};
  }

 private:
  RunReader reader_;
};

/// Calls `visit(sum, holders)` for each term in byte order. `sum` has the term's counts added up
/// over all runs, and `holders` has the indexes of the runs that contain it.
template <class Visit>
void merge_runs(std::span<const Run> runs, Visit visit) {
  KWayMerge merge(std::vector<RunSource>(runs.begin(), runs.end()));
  for (auto holders = merge.next_group(); !holders.empty(); holders = merge.next_group()) {
    TermCount sum{merge.source(holders.front()).current().term};
    for (const std::size_t holder : holders) {
      const TermCount& part = merge.source(holder).current();
      sum.df += part.df;
      sum.total = add_counts(sum.total, part.total);
    }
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
  const std::size_t per_run = RunReader::memory(largest_block) + array_window_bytes;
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
  const auto write_columns = [&](std::span<const Run> runs, const auto& column_of) {
    std::deque<ArrayWriter<TermColumn>> writers;
    for (const Run& run : runs) {
      offsets.push_back(file.reserve(run.terms * sizeof(TermColumn)));
      writers.emplace_back(file, offsets.back());
    }
    merge_runs(runs, [&](const TermCount& sum, std::span<const std::size_t> holders) {
      const TermColumn column = column_of(sum);
      for (const std::size_t holder : holders) writers[holder].add(column);
    });
    for (auto& writer : writers) writer.flush();
  };

  write_columns(levels_.back(), assign);
  for (std::size_t level = levels_.size() - 1; level > 0; --level) {
    const std::vector<std::uint64_t> parent_offsets = std::exchange(offsets, {});
    for (std::size_t parent = 0; parent < parent_offsets.size(); ++parent) {
      // Merging the children again gives the parent's terms in the same order as its stored
      // columns.
      ArrayReader<TermColumn> known(file, parent_offsets[parent], levels_[level][parent].terms);
      write_columns(children(level - 1, parent), [&](const TermCount&) { return known.next(); });
    }
  }
  column_offsets_ = std::move(offsets);
}

ArrayReader<TermColumn> RunTree::columns(std::size_t leaf_index) const {
  return {store_.file(), column_offsets_[leaf_index], leaf(leaf_index).terms};
}

}  // namespace tfidf
