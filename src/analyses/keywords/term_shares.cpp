#include "analyses/keywords/term_shares.hpp"

#include <algorithm>
#include <atomic>
#include <tuple>
#include <vector>

#include "analyses/keywords/grouped_rows.hpp"

namespace tfidf {
namespace {

constexpr std::size_t most_heat_lines = 40;
constexpr std::size_t most_heat_columns = 400;

/// A term's best listing.
struct Leader {
  std::uint64_t place;  ///< among the rows of its window, from 0
  double score;
  std::uint64_t window;
  std::uint64_t text;
};

/// Every window's first term is chosen before any window's second, so that one window with high
/// scores cannot take all the lines. They are then sorted by window, so that events read from top
/// to bottom.
std::vector<Leader> find_leaders(const KeywordReview& review) {
  const auto rank = [](const Leader& leader) {
    return std::tuple(leader.place, -leader.score, leader.window);
  };
  std::vector<Leader> leaders;
  Leader latest{.window = GroupIndex::none};
  review.for_each([&](const Keyword& keyword) {
    latest = {keyword.group == latest.window ? latest.place + 1 : 0, keyword.term.score,
              keyword.group, keyword.term.text};
    auto rival = std::ranges::find(leaders, latest.text, &Leader::text);
    if (rival == leaders.end()) {
      if (leaders.size() < most_heat_lines) return leaders.push_back(latest);
      rival = std::ranges::max_element(leaders, {}, rank);
    }
    if (rank(latest) < rank(*rival)) *rival = latest;
  });
  std::ranges::sort(leaders, {},
                    [](const Leader& leader) { return std::pair(leader.window, leader.place); });
  return leaders;
}

class ShareLane final : public RowLane {
 public:
  /// `columns` has the vocabulary's column for each line of the map.
  ShareLane(const GroupIndex& windows, std::span<const std::uint64_t> columns, HeatMap& map)
      : rows_(windows), columns_(columns), map_(map) {}

  void prepare(Rows& rows) override {
    lines_.clear();
    for (const BatchTerm& term : rows.terms()) {
      lines_.push_back(
          static_cast<std::uint8_t>(std::ranges::find(columns_, term.column) - columns_.begin()));
    }
    rows_.for_each(rows, [&](const Row& row, std::uint64_t window) {
      for (const Cell& cell : row.cells) {
        const std::size_t line = lines_[cell.term];
        if (line == columns_.size()) continue;
        std::atomic_ref(map_.lines[line].counts[window / map_.groups_per_column])
            .fetch_add(1, std::memory_order_relaxed);
      }
    });
  }

  void commit(Rows& /*rows*/) override {}

 private:
  GroupedRows rows_;
  std::span<const std::uint64_t> columns_;
  HeatMap& map_;
  Buffer<std::uint8_t> lines_;  ///< for each term of the batch
};

}  // namespace

HeatMap count_term_shares(Corpus& corpus, const GroupIndex& windows, const TermTable& terms,
                          const KeywordReview& review) {
  HeatMap map{.groups_per_column =
                  (windows.group_count() + most_heat_columns - 1) / most_heat_columns};
  Buffer<char> scratch;
  for (std::uint64_t number = 0; number < windows.group_count(); ++number) {
    const RecordGroup window = windows.group(number, scratch);
    if (number % map.groups_per_column == 0) {
      map.columns.push_back({.title = std::string(windows.name_of(window, scratch))});
    }
    map.columns.back().size += window.size;
  }
  std::vector<std::uint64_t> columns;
  for (const Leader& leader : find_leaders(review)) {
    columns.push_back(terms.column_of(leader.text, scratch));
    map.lines.push_back({Passage::of(terms.text_of(leader.text, scratch)),
                         std::vector<std::uint64_t>(map.columns.size())});
  }
  const auto make_lane = [&] { return std::make_unique<ShareLane>(windows, columns, map); };
  corpus.replay({make_lane, "count shares", "count shares"}, Phase::writing);
  return map;
}

}  // namespace tfidf
