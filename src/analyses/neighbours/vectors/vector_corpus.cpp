#include "analyses/neighbours/vectors/vector_corpus.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "analyses/neighbours/vectors/target_file.hpp"
#include "analyses/neighbours/vectors/vector_maker.hpp"
#include "pipeline/corpus.hpp"
#include "support/size.hpp"

namespace tfidf::neighbours {
namespace {

// The share of the budget that holds documents and vectors. The rest counts, and then searches.
constexpr unsigned stored_percent = 25;

using DocumentSize = std::uint32_t;

SearchPlan plan_search(std::size_t memory, std::size_t workers, std::size_t largest_batch) {
  // An index numbers its postings in 32 bits.
  constexpr std::size_t largest_index = 16 * gibibyte;
  const std::size_t index_bytes = std::min(memory / 10 * 8, largest_index);
  // A part of the result needs `part_memory` for its lines, and at most as much again for its
  // verdicts or pairs. It reads two documents at a time, and neither is larger than a batch.
  const std::size_t part_bytes = 2 * Listing::part_memory + 2 * largest_batch;
  // A tenth is left for the waves, and for what each worker holds of one vector.
  return {.workers = workers,
          .wave_bytes = std::min({workers * 256 * kibibyte, 4 * mebibyte, memory / 64}),
          .index_bytes = index_bytes,
          .results_bytes = memory / 10,
          .parts = std::clamp<std::size_t>(index_bytes / part_bytes, 1, 2 * workers)};
}

/// Most of the time goes to faulting in new pages, which threads can do side by side.
void append_in_parallel(SpillBuffer& store, std::string_view bytes) {
  constexpr std::size_t piece = 256 * kibibyte;
  const std::uint64_t offset = store.reserve(bytes.size());
  in_parallel((bytes.size() + piece - 1) / piece, [&](std::size_t index) {
    store.write(offset + index * piece, bytes.substr(index * piece, piece));
  });
}

}  // namespace

class VectorCorpus::Lane final : public RowLane {
 public:
  Lane(VectorCorpus& stored, const Corpus& corpus, const TargetFile* target, VectorMaker maker)
      : stored_(stored), maker_(std::move(maker)), memory_limit_(corpus.plan().output_lane_bytes) {
    if (target == nullptr) return;
    target_numbers_.emplace(target->numbers(), 4096);
    first_target_row_ = corpus.totals().rows() - target->numbers().size() / sizeof(std::uint64_t);
  }

  void prepare(Rows& rows) override {
    maker_.start_batch(rows.terms());
    fill(rows);
  }

  void commit(Rows& rows) override {
    for (; !documents_.empty(); fill(rows)) {
      const DocumentRef first = stored_.documents_->size();
      for (const std::size_t offset : vector_offsets_) {
        reinterpret_cast<UnitVector::Header*>(&vectors_[offset])->document += first;
      }
      append_in_parallel(*stored_.documents_, documents_.view());
      const DocumentRef end = stored_.documents_->size();
      stored_.batch_ends_.append(bytes_of(std::span(&end, 1)));
      stored_.largest_batch_ = std::max(stored_.largest_batch_, documents_.size());
      append_in_parallel(in_target_ ? *stored_.target_vectors_ : *stored_.vectors_,
                         vectors_.view());
    }
  }

 private:
  /// Takes rows until the lane is full, or the target file begins. Their `DocumentRef`s count from
  /// the lane's first document.
  void fill(Rows& rows) {
    documents_.clear();
    vectors_.clear();
    vector_offsets_.clear();
    while (const Row* row = rows.next()) {
      if (row->blank) continue;
      const bool in_target = target_numbers_ && row->index >= first_target_row_;
      if (in_target != in_target_ && !documents_.empty()) return rows.put_back();
      in_target_ = in_target;
      const std::size_t offset = vectors_.size();
      maker_.append(vectors_, row->cells, documents_.size());
      if (vectors_.size() > offset) vector_offsets_.push_back(offset);
      if (in_target_) {
        put_document(renumbered(*row));
      } else {
        put_document(*row);
      }
      if (documents_.size() + vectors_.size() + vector_offsets_.bytes() >= memory_limit_) break;
    }
  }

  Row renumbered(Row row) {
    row.file_name = {};
    row.number = target_numbers_->read_fixed<std::uint64_t>((row.index - first_target_row_) *
                                                            sizeof(std::uint64_t));
    return row;
  }

  void put_document(const Row& row) {
    const std::size_t start = documents_.size();
    put_fixed(documents_, DocumentSize{0});
    ShownDocument::put(documents_, row);
    const DocumentSize size = documents_.size() - start - sizeof(DocumentSize);
    std::memcpy(&documents_[start], &size, sizeof size);
  }

  VectorCorpus& stored_;
  VectorMaker maker_;
  std::size_t memory_limit_;
  std::optional<SpillWindow> target_numbers_;
  std::uint64_t first_target_row_ = 0;
  bool in_target_ = false;  ///< of all the rows that the lane holds
  Buffer<char> documents_;
  Buffer<char> vectors_;
  Buffer<std::size_t> vector_offsets_;
};

VectorCorpus::VectorCorpus(Job& job, Reading reading, double threshold,
                           const std::optional<std::string>& target_path)
    : monitor_(job.monitor), batch_ends_(64 * kibibyte, job.temp) {
  std::optional<TargetFile> target;
  if (target_path) target.emplace(job, reading, *target_path);
  const bool with_text = reading.carried.text;
  Corpus corpus(job, std::move(reading), Keep::rows_and_columns, stored_percent);

  const std::size_t reserved = corpus.plan().reserved_bytes;
  const std::size_t for_documents = reserved / (with_text ? 2 : 5);
  const std::size_t for_vectors = (reserved - for_documents) / (target ? 2 : 1);
  documents_.emplace(for_documents, job.temp);
  vectors_.emplace(for_vectors, job.temp);
  if (target) target_vectors_.emplace(for_vectors, job.temp);

  columns_ = corpus.vocabulary().tally().columns;
  const auto document_count = std::max<std::uint64_t>(corpus.totals().documents.with_text, 1);
  terms_per_document_ = corpus.vocabulary().tally().cells / document_count;
  const RarityOrder order(corpus.vocabulary(), job.settings.formula);
  const auto make_lane = [&] {
    return std::make_unique<Lane>(*this, corpus, target ? &*target : nullptr,
                                  VectorMaker(order, threshold));
  };
  corpus.replay({make_lane, "make vectors", "store vectors"}, Phase::merging);
  bytes_per_document_ = documents_->size() / document_count;

  const std::size_t stored =
      documents_->memory() + vectors_->memory() + (target ? target_vectors_->memory() : 0);
  plan_ = plan_search(reserved * 100 / stored_percent - stored, monitor_.threads, largest_batch_);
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

std::string_view DocumentReader::read_packed(DocumentRef document) {
  const auto size = window_.read_fixed<DocumentSize>(document);
  following_ = document + sizeof size + size;
  // Each document is found from the one before, so the processor cannot look ahead by itself.
  window_.prefetch(following_ + 2048);
  return window_.read(document + sizeof size, size);
}

ShownDocument DocumentReader::unpack(std::string_view packed) {
  Unpacker in(packed);
  return ShownDocument::take(in);
}

}  // namespace tfidf::neighbours
