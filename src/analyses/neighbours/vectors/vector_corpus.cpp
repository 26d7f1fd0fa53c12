#include "analyses/neighbours/vectors/vector_corpus.hpp"

#include <algorithm>
#include <utility>

#include "analyses/neighbours/vectors/vector_maker.hpp"
#include "support/size.hpp"

namespace tfidf::neighbours {
namespace {

SearchPlan plan_search(Budget memory, std::size_t workers, std::size_t longest_document) {
  // Besides the waves, the last share is for what each worker holds of one vector.
  auto [index, results, working] = memory.split(8, 1, 1);
  // A part of the result needs `part_memory` for its lines, and at most as much again for the
  // documents or pairs behind them. It may also read two documents of any length.
  const std::size_t part_bytes = 2 * Listing::part_memory + 2 * longest_document;
  index = index.take(16 * gibibyte);  // an index numbers its postings in 32 bits
  return {.workers = workers,
          .wave_bytes =
              working.take_one_in(6, std::min(workers * 256 * kibibyte, 4 * mebibyte)).bytes(),
          .index = index,
          .results = results,
          .parts = std::clamp<std::size_t>(index.count_of(part_bytes), 1, 2 * workers)};
}

}  // namespace

VectorCorpus::VectorCorpus(Job& job, Reading reading, double threshold, bool keeps_terms)
    : monitor_(job.monitor), termless_(256 * kibibyte, job.temp) {
  const bool has_only_ids = !reading.carried.text && reading.fields.empty();
  Corpus corpus(job, std::move(reading), {.keep = Keep::rows_and_columns, .reserved_percent = 25});
  const Tally& tally = corpus.vocabulary().tally();
  columns_ = tally.columns;
  terms_per_document_ =
      tally.cells / std::max<std::uint64_t>(corpus.totals().documents.with_text, 1);
  first_source_rows_ = corpus.totals().first_source_rows;

  const RarityOrder order(corpus.vocabulary(), job.settings.formula);
  // Documents are read at random, so they suffer more on disk than the vectors do.
  const std::uint64_t id_bytes = corpus.totals().rows() * (corpus.totals().longest_id + 16) + 16;
  Budget for_vectors = corpus.plan().reserved;
  if (keeps_terms) {
    terms_.emplace(for_vectors.take_one_in(4), job.temp, 16);
    corpus.vocabulary().entries()([&](const VocabularyEntry& entry) { terms_->add(entry.term); });
    terms_->flush();
  }
  const Budget for_documents =
      has_only_ids ? for_vectors.take_one_in(2, id_bytes) : for_vectors.take_one_in(2);
  store_.emplace(job, corpus, for_vectors, for_documents,
                 [&] { return std::make_unique<VectorMaker>(order, threshold, termless_); });

  const Budget left =
      corpus.plan().whole().without(corpus.plan().read.record_bytes + documents().memory() +
                                    vectors().memory() + (terms_ ? terms_->memory() : 0));
  plan_ = plan_search(left, monitor_.threads, documents().longest());
  monitor_.bytes_done = monitor_.documents_done = 0;
  monitor_.phase = Phase::analysing;
}

void VectorCorpus::show_progress(double share) const {
  const auto part_of = [&](std::uint64_t whole) {
    return static_cast<std::uint64_t>(share * static_cast<double>(whole));
  };
  monitor_.bytes_done = part_of(monitor_.bytes_total);
  monitor_.documents_done = part_of(monitor_.documents);
}

void VectorCorpus::show_writing() const {
  monitor_.bytes_done = monitor_.bytes_total = monitor_.documents_done = 0;
  monitor_.phase = Phase::writing;
}

}  // namespace tfidf::neighbours
