#pragma once

#include <cstdint>
#include <optional>

#include "analyses/common/shown_document.hpp"
#include "analyses/common/vector_store.hpp"
#include "analyses/neighbours/vectors/unit_vector.hpp"

namespace tfidf::neighbours {

/// How the budget is divided once the counts are gone, beside what the `VectorCorpus` holds.
struct SearchPlan {
  std::size_t workers = 1;
  std::size_t wave_bytes = 0;
  Budget index;
  Budget results;
  /// How many `Parts` of the result may be written at once. They use the memory of the index, which
  /// is gone by then.
  std::size_t parts = 1;
};

/// The documents and their vectors. They are made in one replay of a `Corpus`, whose memory is then
/// free for an index.
class VectorCorpus {
 public:
  /// A document that cannot reach `threshold` with any other has no vector. With `keeps_terms`,
  /// `term` can be called.
  VectorCorpus(Job& job, Reading reading, double threshold, bool keeps_terms = false);

  const SearchPlan& plan() const { return plan_; }
  std::size_t columns() const { return columns_; }
  std::size_t terms_per_document() const { return terms_per_document_; }
  std::uint64_t first_source_rows() const { return first_source_rows_; }

  const SpillList& documents() const { return store_->documents; }
  const SpillList& vectors() const { return store_->vectors; }

  /// The documents that are not blank but have no terms, in no fixed order.
  ArrayReader<std::uint64_t> termless_rows() const {
    return {termless_, 0, termless_.size() / sizeof(std::uint64_t)};
  }

  /// The result may lie in `scratch`.
  ShownDocument document(DocumentRow row, Buffer<char>& scratch) const {
    return ShownDocument::from(documents().get(row, scratch));
  }

  /// The text of one of a vector's terms. It may lie in `scratch`.
  std::string_view term(std::uint32_t column, Buffer<char>& scratch) const {
    return terms_->get(column, scratch);
  }

  /// Shows that this share of the search is done.
  void show_progress(double share) const;
  /// Shows that the search is over, and that its results are being written.
  void show_writing() const;

 private:
  Monitor& monitor_;
  SpillBuffer termless_;
  SearchPlan plan_;
  std::size_t columns_ = 0;
  std::size_t terms_per_document_ = 0;
  std::uint64_t first_source_rows_ = 0;
  std::optional<VectorStore> store_;
  std::optional<SpillList> terms_;
};

}  // namespace tfidf::neighbours
