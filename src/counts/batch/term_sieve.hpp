#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "counts/batch/batch_counter.hpp"

namespace tfidf {

struct SoughtTerms {
  const Dictionary& terms;
  /// Documents are *alike* if they have the same length, and the same sought terms in the same
  /// order. Of those, only the first so many are wanted, although more may be counted.
  std::uint64_t most_alike = UINT64_MAX;
};

/// Stands between an analyzer and a counter, for a job that needs only a few *sought* terms and the
/// lengths of the documents that hold them. Such a document's other terms are all counted as one
/// term. Any other document gets no cells, which costs far less than counting it. Nor does one
/// that is not wanted, but its sought terms still count towards their df.
class TermSieve final : public TermSink {
 public:
  /// The arguments outlive the sieve, which applies `rules` in place of the counter. `memory` is
  /// for remembering what they make of each word.
  TermSieve(const SoughtTerms& sought, WordRules& rules, BatchCounter& counter, std::size_t memory);

  void add(std::span<const std::string_view> terms) override;
  void add_runs(const TermRuns& terms) override;

  /// Call it before the counter ends each document. Returns whether the document got cells.
  bool end_document() {
    if (found_ > 0) return end_document_with_finds();
    uncounted_ += std::exchange(length_, 0);
    return false;
  }

  /// Call it before the counter finishes. Returns how many terms of the batch the counter's totals
  /// lack.
  std::uint64_t end_batch();

 private:
  struct KnownWord {
    Key word;
    std::uint32_t term;  ///< its id in `sought_`, or one of the next two values
  };
  static constexpr std::uint32_t other_term = UINT32_MAX - 1;
  static constexpr std::uint32_t no_term = UINT32_MAX;

  /// The documents that are alike.
  struct Likeness {
    std::uint64_t signature = 0;  ///< their `queue_`, with their length in the bits above it
    std::uint32_t counted = 0;
    std::uint32_t left_out = 0;  ///< in this batch
  };
  static constexpr int queue_bits = 48;
  static constexpr int likeness_bits = 11;

  template <class Terms>
  void sift(const Terms& terms);
  template <class Words>
  void sift_after_rules(const Words& words);
  void queue(std::uint32_t id);
  void count_queue();
  template <class Visit>
  void for_each_queued(std::uint64_t queue, Visit visit) const;
  bool end_document_with_finds();
  bool leaves_out(std::uint64_t signature);
  void count_others(std::uint64_t count);

  const Dictionary& sought_;
  std::uint64_t most_alike_;
  WordRules& rules_;
  BatchCounter& counter_;

  /// A quick test that most other terms fail. Each sought term sets one bit, which its length
  /// chooses, in the entry that its first and last byte choose.
  std::array<std::uint32_t, 256> sizes_by_ends_{};

  /// What the rules made of the latest short word with each hash. It stays small enough for the
  /// cache, and frequent words are mostly in it. Empty without rules.
  std::vector<KnownWord> known_;
  int known_shift_ = 0;
  std::array<std::string_view, WordRule::most_words> unknown_words_;

  /// By hash. Documents are always met in input order, so forgetting one costs only time.
  std::array<Likeness, 1 << likeness_bits> likenesses_;

  /// The open document's sought terms that the counter has not had yet. Each is its id + 1 in
  /// `id_bits_`, the first in the lowest.
  std::uint64_t queue_ = 0;
  int queue_end_ = 0;
  int id_bits_;

  std::uint64_t length_ = 0;  ///< of the open document
  std::uint64_t found_ = 0;   ///< how many of its terms are sought
  std::uint64_t uncounted_ = 0;
};

}  // namespace tfidf
