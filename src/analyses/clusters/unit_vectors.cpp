#include "analyses/clusters/unit_vectors.hpp"

#include <cmath>
#include <limits>

#include "counts/score_histogram.hpp"
#include "support/parallel.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

Key key_of_column(const std::uint64_t& column) {
  return Key::from(bytes_of(std::span(&column, 1)));
}

class CoordinatePacker final : public VectorPacker {
 public:
  explicit CoordinatePacker(const CentroidTerms& terms) : terms_(terms) {}

  void start_batch(std::span<const BatchTerm> terms) override {
    numbers_.clear();
    for (const BatchTerm& term : terms) {
      numbers_.push_back(terms_.columns.find(key_of_column(term.column)).value_or(not_held));
    }
  }

  void pack(const Row& row, Buffer<char>& out) override {
    double square = 0;
    for (const Cell& cell : row.cells) square += cell.weight * cell.weight;
    const double scale = square > 0 ? 1 / std::sqrt(square) : 0;
    auto* const head =
        reinterpret_cast<float*>(out.room(sizeof(float) + row.cells.size() * sizeof(Coordinate)));
    auto* coordinate = reinterpret_cast<Coordinate*>(head + 1);
    double own_part = 0;
    for (const Cell& cell : row.cells) {
      const double weight = cell.weight * scale;
      if (numbers_[cell.term] == not_held) {
        own_part += weight * weight;
      } else if (weight != 0) {
        *coordinate++ = {numbers_[cell.term], static_cast<float>(weight)};
      }
    }
    *head = static_cast<float>(own_part);
    out.set_end(reinterpret_cast<char*>(coordinate));
  }

 private:
  static constexpr std::uint32_t not_held = std::numeric_limits<std::uint32_t>::max();

  const CentroidTerms& terms_;
  Buffer<std::uint32_t> numbers_;  ///< for each term of the batch
};

}  // namespace

CentroidTerms::CentroidTerms(Corpus& corpus, std::size_t most, Budget memory, TempSpace& temp)
    : texts(memory, temp, 24) {
  const Selection& selection = corpus.vocabulary().selection();
  ScoreHistogram dfs;
  if (corpus.vocabulary().tally().columns > most) {
    selection.kept(corpus.counted_terms())([&](const TermCount& count) { dfs.add(count.df); });
  }
  auto boundary = dfs.boundary_of_best(most).value_or(ScoreHistogram::Boundary{});
  Tally before;
  corpus.counted_terms()([&](const TermCount& count) {
    const std::uint64_t column = selection.place(count, before);
    if (column == dropped) return;
    const bool is_tie = count.df == boundary.score && boundary.ties > 0;
    if (is_tie) --boundary.ties;
    if (!is_tie && count.df <= boundary.score) return;
    columns.intern(key_of_column(column));
    texts.add(count.term);
  });
  texts.flush();
}

// Each worker holds one range, which is smaller than a lane. So they use the lanes' memory.
UnitVectors::UnitVectors(Job& job, Corpus& corpus, const CentroidTerms& terms, Budget memory)
    : job_(job),
      workers_(corpus.plan().lanes.lanes),
      store_(job, corpus, memory, 0, [&] { return std::make_unique<CoordinatePacker>(terms); }) {
  while (cuts_.back() < size())
    cuts_.push_back(store_.vectors.end_of_range(cuts_.back(), size(), 512 * kibibyte));
  job.monitor.phase = Phase::analysing;
}

void UnitVectors::for_each(
    const std::function<void(const VectorBatch&, std::size_t)>& visit) const {
  Monitor& monitor = job_.monitor;
  monitor.bytes_done = monitor.documents_done = 0;
  monitor.bytes_total = store_.vectors.bytes();
  std::vector<VectorBatch> batches(workers_);
  share_among_workers(cuts_.size() - 1, workers_, [&](std::size_t worker, std::size_t index) {
    check_stop(job_.stop);
    SpillList::Range& rows = batches[worker].rows;
    store_.vectors.read(cuts_[index], cuts_[index + 1], rows);
    visit(batches[worker], worker);
    monitor.bytes_done += rows.bytes();
    monitor.documents_done += rows.size();
  });
}

}  // namespace tfidf
