#include "python/native/vocabulary_rows.hpp"

#include <type_traits>

namespace tfidf::python {

void VocabularyRows::place_terms(std::span<const BatchTerm> counted, const Weighing& weighing) {
  terms_.resize(counted.size());
  const auto* const list = std::get_if<WordList>(&weighing.columns.terms);
  const auto* const by_rank = std::get_if<ColumnsByRank>(&weighing.columns.terms);
  for (std::size_t id = 0; id < counted.size(); ++id) {
    const BatchTerm& term = counted[id];
    std::uint64_t column = dropped;
    if (list != nullptr) {
      column = list->find(term.key.view()).value_or(dropped);
    } else if (const std::int32_t chosen = by_rank->at(term.column); chosen >= 0) {
      column = chosen;
    }
    terms_[id] = {term.key, 1, column};
  }
  std::visit(
      [&]<class Idf>(const Idf& idf) {
        if constexpr (!std::is_same_v<Idf, std::monostate>) {
          for (BatchTerm& term : terms_) term.idf = term.column != dropped ? idf[term.column] : 0;
        }
      },
      weighing.idf);
}

const MatrixBatch& VocabularyRows::weigh(Rows& counts, const Weighing& weighing) {
  place_terms(counts.terms(), weighing);
  batch_.start(weighing.weigher, weighing.type);
  while (const Row* row = counts.next()) {
    cells_.reserve(row->cells.size());
    Cell* kept = cells_.data();
    for (const Cell cell : row->cells) {
      *kept = cell;
      kept += terms_[cell.term].column != dropped ? 1 : 0;
    }
    batch_.add_row({cells_.data(), kept}, terms_);
  }
  return batch_;
}

class MatrixWriter::Gatherer final : public RowLane {
 public:
  explicit Gatherer(MatrixWriter& writer) : writer_(writer) {}

  void prepare(Rows& counts) override { rows_.weigh(counts, writer_.weighing_); }
  void commit(Rows& /*counts*/) override { writer_.matrix_.append(rows_.batch()); }

 private:
  MatrixWriter& writer_;
  VocabularyRows rows_;
};

std::unique_ptr<RowLane> MatrixWriter::make_lane() {
  return std::make_unique<Gatherer>(*this);
}

}  // namespace tfidf::python
