#include "weights/heaviest.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

namespace tfidf {
namespace {

// The longest row that `try_to_rank` takes, since it compares every pair of cells.
constexpr std::size_t most_ranked = 24;

/// Keeps the cells that reach the cutoff.
std::span<Cell> shortlist(std::span<Cell> cells, double cutoff) {
  std::size_t size = 0;
  for (const Cell cell : cells) {
    cells[size] = cell;
    size += cell.weight >= cutoff ? 1 : 0;
  }
  return cells.first(size);
}

__extension__ using Precedence = unsigned __int128;

/// A sort key made of the weight and the term's first 8 bytes. The cell with the larger key comes
/// first.
Precedence precedence_of(const Cell& cell, const Key& term) {
  const auto bits = std::bit_cast<std::int64_t>(cell.weight + 0.0);  // -0 becomes 0
  const std::int64_t ordered = bits ^ ((bits >> 63) | std::numeric_limits<std::int64_t>::min());
  std::uint64_t start;
  std::memcpy(&start, term.view().data(), sizeof start);  // a key pads a short term with zeros
  return Precedence{static_cast<std::uint64_t>(ordered)} << 64 | ~__builtin_bswap64(start);
}

/// Puts each cell at its rank in `out`. Returns false if two cells could not be told apart.
bool try_to_rank(std::span<const Cell> cells, std::span<const BatchTerm> terms, Cell* out) {
  std::array<Precedence, most_ranked> precedences;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    precedences[at] = precedence_of(cells[at], terms[cells[at].term].key);
  }
  std::size_t taken = 0;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    std::size_t rank = 0;
    for (std::size_t other = 0; other < cells.size(); ++other) {
      rank += precedences[other] > precedences[at] ? 1 : 0;
    }
    out[rank] = cells[at];
    taken |= std::size_t{1} << rank;
  }
  return taken + 1 == std::size_t{1} << cells.size();
}

/// Moves the `count` heaviest cells to `out`, in order. `out` is the start of `cells`, or an
/// earlier place in the same array.
std::span<Cell> move_heaviest(std::span<Cell> cells, std::uint64_t count,
                              std::span<const BatchTerm> terms, Cell* out) {
  const std::size_t kept = std::min<std::uint64_t>(count, cells.size());
  if (kept == 0) return {out, kept};
  std::array<Cell, most_ranked> ranked;
  const Cell* sorted = ranked.data();
  if (cells.size() > most_ranked || !try_to_rank(cells, terms, ranked.data())) {
    std::partial_sort(cells.begin(), cells.begin() + kept, cells.end(),
                      [&](const Cell& a, const Cell& b) {
                        if (a.weight != b.weight) return a.weight > b.weight;
                        return terms[a.term].key.view() < terms[b.term].key.view();
                      });
    sorted = cells.data();
  }
  std::memmove(out, sorted, kept * sizeof(Cell));
  return {out, kept};
}

}  // namespace

// With the shortlists all made first, the processor can overlap the ranking of several rows.
void keep_heaviest(std::span<std::span<Cell>> rows, std::span<const double> cutoffs,
                   std::uint64_t count, std::span<const BatchTerm> terms) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row] = shortlist(rows[row], cutoffs[row]);
  }
  Cell* end = rows.front().data();
  for (std::span<Cell>& cells : rows) {
    cells = move_heaviest(cells, count, terms, end);
    end += cells.size();
  }
}

}  // namespace tfidf
