#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "analyses/common/shown_document.hpp"
#include "analyses/neighbours/vectors/spill_window.hpp"
#include "analyses/neighbours/vectors/unit_vector.hpp"
#include "pipeline/job.hpp"
#include "pipeline/reading.hpp"

namespace tfidf::neighbours {

/// How the budget is divided once the counts are gone, beside what the `VectorCorpus` holds.
struct SearchPlan {
  std::size_t workers = 1;
  std::size_t wave_bytes = 0;
  std::size_t index_bytes = 0;
  std::size_t results_bytes = 0;

  /// How many `Parts` of the result may be written at once. They use the memory of the index, which
  /// is gone by then.
  std::size_t parts = 1;
};

/// The documents that are not blank, and their vectors, both in input order. They are made in one
/// replay of a `Corpus`, whose memory is then free for an index. What does not fit lies in
/// temporary files.
class VectorCorpus {
 public:
  /// A document that cannot reach `threshold` with any other has no vector. `target_path` names a
  /// file that is counted with the input, and whose vectors are kept apart.
  VectorCorpus(Job& job, Reading reading, double threshold,
               const std::optional<std::string>& target_path = std::nullopt);

  const SearchPlan& plan() const { return plan_; }
  std::size_t columns() const { return columns_; }
  std::size_t terms_per_document() const { return terms_per_document_; }
  std::size_t bytes_per_document() const { return bytes_per_document_; }
  const SpillBuffer& documents() const { return *documents_; }
  const SpillBuffer& vectors() const { return *vectors_; }

  /// A `DocumentRef` for the end of each batch of documents, so that threads can share them out.
  const SpillBuffer& batch_ends() const { return batch_ends_; }

  /// The vectors among which neighbours are sought: those of the target file, or else all.
  const SpillBuffer& targets() const { return target_vectors_ ? *target_vectors_ : *vectors_; }

  /// Shows that this share of the search is done.
  void show_progress(double share) const;

  /// Shows that the search is over, and that its results are being written.
  void show_writing() const;

 private:
  class Lane;

  Monitor& monitor_;
  SearchPlan plan_;
  std::size_t columns_ = 0;
  std::size_t terms_per_document_ = 0;
  std::size_t bytes_per_document_ = 0;
  std::optional<SpillBuffer> documents_;  ///< each is its size and then a `ShownDocument`
  SpillBuffer batch_ends_;
  std::size_t largest_batch_ = 0;  ///< in bytes of documents
  std::optional<SpillBuffer> vectors_;
  std::optional<SpillBuffer> target_vectors_;
};

/// Finds documents by their `DocumentRef`. The first document's is 0.
class DocumentReader {
 public:
  enum class Order { rising, random };

  DocumentReader(const VectorCorpus& corpus, Order order)
      : window_(corpus.documents(), order == Order::rising ? 65536 : 512) {}

  /// The result is valid until the next call.
  ShownDocument read(DocumentRef document) { return unpack(read_packed(document)); }

  /// The two halves of `read`, for a caller that skips many documents.
  std::string_view read_packed(DocumentRef document);
  static ShownDocument unpack(std::string_view packed);

  /// The document after the one that was read last.
  DocumentRef following() const { return following_; }

 private:
  SpillWindow window_;
  DocumentRef following_ = 0;
};

}  // namespace tfidf::neighbours
