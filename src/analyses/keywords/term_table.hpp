#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "counts/model/model_file.hpp"
#include "pipeline/corpus.hpp"
#include "support/storage/spill_list.hpp"

namespace tfidf {

struct TermFacts {
  std::uint64_t text;   ///< for `TermTable::text_of`; it also puts terms in byte order
  std::uint64_t df;     ///< in the model if there is one, and otherwise in the input
  std::uint64_t total;  ///< its occurrences in both
};

/// What scoring needs to know of each kept term, by column.
class TermTable {
 public:
  /// `model` may be null.
  TermTable(Corpus& corpus, const ModelFile* model, Budget memory, Job& job);

  TermFacts facts(std::uint64_t column, Buffer<char>& scratch) const {
    return facts_.get(column, scratch);
  }
  std::string_view text_of(std::uint64_t text, Buffer<char>& scratch) const {
    return texts_.get(text, scratch);
  }
  std::uint64_t column_of(std::uint64_t text, Buffer<char>& scratch) const {
    return columns_ ? columns_->get(text, scratch) : text;
  }
  void prefetch_facts(std::uint64_t column) const { facts_.prefetch(column); }

  std::uint64_t size() const { return size_; }
  std::size_t longest_text() const { return texts_.longest(); }

  /// The occurrences of the kept terms in the input, and of all terms in the model.
  double tokens() const { return tokens_; }

 private:
  SpillArray<TermFacts> facts_;
  /// By text. Only with a list or hashing, since columns are otherwise in byte order too.
  std::optional<SpillArray<std::uint64_t>> columns_;
  SpillList texts_;
  std::uint64_t size_ = 0;
  double tokens_ = 0;
};

}  // namespace tfidf
