#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "counts/batch/counted_batch.hpp"
#include "counts/batch/dictionary.hpp"
#include "counts/batch/payload.hpp"
#include "counts/batch/word_memo.hpp"
#include "text/analyzer.hpp"

namespace tfidf {

/// Throws the error for a record or group that is too large. The caller adds which one it is.
[[noreturn]] void fail_as_too_large(std::size_t memory_limit);

/// Counts the terms of one batch, document by document. A *cell* is one term's count in one
/// document. Each term remembers its latest cell, so nothing is cleared or sorted between
/// documents, and cells come in order of first appearance. New terms wait in a queue until there
/// are enough to look up together, so the queue may span several documents.
class BatchCounter final : public TermSink {
 public:
  /// Starts an empty batch. Counting fails once it would take more than `memory_limit` bytes. If
  /// `rules` are given, each added word passes through them, and the resulting term is counted.
  void start(std::size_t memory_limit, WordRules* rules = nullptr);
  void set_memory_limit(std::size_t bytes);

  void add(std::span<const std::string_view> terms) override;
  void add_runs(const TermRuns& terms) override;

  /// Adds each of `terms` to the open document `total` times, in the order that `ids` gives.
  void add_totals(std::span<const Entry> terms, std::span<const std::uint32_t> ids);

  /// Counts one use of a term in each of so many documents, which get no cell for it.
  void add_without_cells(const Key& term, std::uint32_t documents);

  void end_document(std::uint32_t number, const Payload& payload, bool blank);

  /// Ends a document that has no payload.
  void end_document(std::uint32_t number, bool blank) {
    documents_.push_back({static_cast<std::uint32_t>(waiting_count_), number});
    Payload().put(payloads_, blank);
    blank_documents_ += blank ? 1 : 0;
  }

  /// Ends the batch. Call it before the functions below.
  void finish();

  CountedBatch batch() const {
    return {documents_, WideIds(ids_), counts_, large_counts_, payloads_};
  }

  /// Indexed by term id, with df and total count within the batch.
  std::span<const Entry> terms() const { return dictionary_.entries(); }
  std::size_t long_bytes() const { return dictionary_.long_bytes(); }
  std::uint64_t blank_documents() const { return blank_documents_; }
  std::size_t longest_id() const { return longest_id_; }

 private:
  struct LargeCell {
    std::uint32_t cell;
    std::uint32_t id;
    std::uint64_t count;
  };

  void check_memory(std::size_t more_bytes = 0) const;
  template <class Terms>
  void add_waiting(Terms terms);
  void keep_long(std::string_view term, Key& key);
  void count_waiting();
  std::size_t look_up_waiting(std::span<std::uint32_t> ids);
  void count_repeat(std::uint32_t cell, std::uint64_t times);
  void count_large(std::uint32_t cell, std::uint64_t times);

  std::array<Key, Dictionary::window> waiting_;
  std::size_t waiting_count_ = 0;
  std::array<char, 4096> waiting_text_;  ///< of long terms
  std::size_t waiting_text_size_ = 0;

  /// How many documents are fully counted. For the later ones, `end` is an index into `waiting_`.
  std::size_t closed_documents_ = 0;

  std::optional<WordMemo> memo_;  ///< only with rules
  Dictionary dictionary_;
  Buffer<DocumentHead> documents_;
  Buffer<std::uint32_t> ids_;
  Buffer<SmallCount> counts_;
  Buffer<std::uint64_t> large_counts_;
  Buffer<char> payloads_;
  std::uint32_t document_start_ = 0;

  /// The cells whose counts outgrew a `SmallCount`. Until `finish`, `ids_` holds such a cell's
  /// index in this list, in place of its term's id.
  std::vector<LargeCell> large_cells_;

  std::size_t memory_limit_ = 0;
  std::uint64_t blank_documents_ = 0;
  std::size_t longest_id_ = 0;
};

}  // namespace tfidf
