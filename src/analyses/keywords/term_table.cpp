#include "analyses/keywords/term_table.hpp"

#include <optional>

namespace tfidf {

TermTable::TermTable(Corpus& corpus, const ModelFile* model, Budget memory, Job& job)
    : facts_(memory.take_one_in(2), job.temp),
      columns_(corpus.vocabulary().selection().is_listed() || job.settings.terms.hash
                   ? std::optional<SpillArray<std::uint64_t>>(std::in_place, memory.take_one_in(4),
                                                              job.temp)
                   : std::nullopt),
      texts_(memory, job.temp, 16) {
  // The model's terms are in byte order too, so one walk over both finds the common ones.
  std::optional<RunReader> known;
  if (model != nullptr) known.emplace(model->terms());
  const auto next_known = [&] {
    if (known && !known->next()) known.reset();
    if (known) tokens_ += static_cast<double>(known->current().total);
  };
  next_known();

  Tally tally;
  corpus.counted_terms()([&](const TermCount& count) {
    const std::uint64_t column = corpus.vocabulary().selection().place(count, tally);
    if (column == dropped) return;
    TermFacts facts{texts_.add(count.term), model != nullptr ? 0 : count.df, count.total};
    while (known && known->current().term < count.term) next_known();
    if (known && known->current().term == count.term) {
      facts.df = known->current().df;
      facts.total = add_counts(facts.total, known->current().total);
    }
    facts_.set(column, facts);
    if (columns_) columns_->push_back(column);
  });
  while (known) next_known();
  facts_.flush();
  if (columns_) columns_->flush();
  texts_.flush();
  size_ = tally.columns;
  tokens_ += static_cast<double>(tally.tokens);
}

}  // namespace tfidf
