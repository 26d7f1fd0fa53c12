#include "analyses/clusters/unit_vectors.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "counts/score_histogram.hpp"
#include "support/storage/bytes.hpp"

namespace tfidf {

Dictionary commonest_terms(Corpus& corpus, std::size_t most) {
  const TermWalk kept = corpus.vocabulary().selection().kept(corpus.counted_terms());
  ScoreHistogram dfs;
  if (corpus.vocabulary().tally().columns > most) {
    kept([&](const TermCount& count) { dfs.add(count.df); });
  }
  auto boundary = dfs.boundary_of_best(most).value_or(ScoreHistogram::Boundary{});
  Dictionary terms;
  kept([&](const TermCount& count) {
    const bool is_tie = count.df == boundary.score && boundary.ties > 0;
    if (is_tie) --boundary.ties;
    if (is_tie || count.df > boundary.score) terms.intern(Key::from(count.term));
  });
  return terms;
}

class UnitVectors::Packer final : public RowLane {
 public:
  Packer(UnitVectors& vectors, const Dictionary& terms) : vectors_(vectors), terms_(terms) {}

  void prepare(Rows& rows) override {
    ids_.clear();
    for (const BatchTerm& term : rows.terms())
      ids_.push_back(terms_.find(term.key).value_or(not_held));
    heads_.clear();
    coordinates_.clear();
    while (const Row* row = rows.next()) {
      if (heads_.empty()) extent_.first_row = row->index;
      pack(row->cells);
    }
    SpillBuffer& bytes = vectors_.bytes_;
    extent_.rows = heads_.size();
    extent_.coordinates = coordinates_.size();
    extent_.offset = bytes.reserve(heads_.bytes() + coordinates_.bytes());
    bytes.write(extent_.offset, heads_.view());
    bytes.write(extent_.offset + heads_.bytes(), coordinates_.view());
  }

  void commit(Rows& /*rows*/) override {
    if (extent_.rows > 0) vectors_.extents_.push_back(extent_);
  }

 private:
  static constexpr std::uint32_t not_held = std::numeric_limits<std::uint32_t>::max();

  void pack(std::span<const Cell> cells) {
    double square = 0;
    for (const Cell& cell : cells) square += cell.weight * cell.weight;
    const double scale = square > 0 ? 1 / std::sqrt(square) : 0;
    double own_part = 0;
    for (const Cell& cell : cells) {
      const double weight = cell.weight * scale;
      if (ids_[cell.term] == not_held) {
        own_part += weight * weight;
      } else if (weight != 0) {
        coordinates_.push_back({ids_[cell.term], static_cast<float>(weight)});
      }
    }
    heads_.push_back(
        {static_cast<std::uint32_t>(coordinates_.size()), static_cast<float>(own_part)});
  }

  UnitVectors& vectors_;
  const Dictionary& terms_;
  Buffer<std::uint32_t> ids_;  ///< for each term of the batch
  Buffer<VectorBatch::Head> heads_;
  Buffer<Coordinate> coordinates_;
  Extent extent_{};
};

// A worker's buffer is no larger than a lane, so they take the lanes' share of the budget.
UnitVectors::UnitVectors(Job& job, Corpus& corpus, const Dictionary& terms, std::size_t memory)
    : job_(job), workers_(corpus.plan().lanes.lanes), bytes_(memory / 8 * 8, job.temp) {
  corpus.replay({[&] { return std::make_unique<Packer>(*this, terms); }, "weigh", "weigh"},
                Phase::analysing);
}

void UnitVectors::for_each(
    const std::function<void(const VectorBatch&, std::size_t)>& visit) const {
  Monitor& monitor = job_.monitor;
  monitor.bytes_done = monitor.documents_done = 0;
  monitor.bytes_total = bytes_.size();
  std::atomic<std::size_t> next = 0;
  in_parallel(workers_, [&](std::size_t worker) {
    Buffer<char> scratch;
    for (std::size_t index = 0; (index = next++) < extents_.size();) {
      check_stop(job_.stop);
      const Extent& extent = extents_[index];
      const std::size_t head_bytes = extent.rows * sizeof(VectorBatch::Head);
      const std::string_view bytes =
          bytes_.read(extent.offset, head_bytes + extent.coordinates * sizeof(Coordinate), scratch);
      visit({extent.first_row,
             {reinterpret_cast<const VectorBatch::Head*>(bytes.data()), extent.rows},
             {reinterpret_cast<const Coordinate*>(bytes.data() + head_bytes), extent.coordinates}},
            worker);
      monitor.bytes_done += bytes.size();
      monitor.documents_done += extent.rows;
    }
  });
}

}  // namespace tfidf
