#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <span>

#include "analyses/neighbours/index/posting_lists.hpp"

namespace tfidf::neighbours {

/// An index of some vectors of one wave, numbered by their place in it. Two vectors can match only
/// if their prefixes share a term, so all prefixes are *announced* first, on any thread, and only
/// the terms that were announced twice are indexed.
class WaveIndex {
 public:
  /// The most that it occupies for each byte of the wave.
  static constexpr std::size_t cost_per_byte = 8;

  explicit WaveIndex(std::size_t wave_bytes) : marks_(wave_bytes / 4 + 1) {}

  /// Empties it for a new wave, whose vectors must last until the next call.
  void start(std::span<const UnitVector> wave) {
    wave_ = wave;
    lists_.clear();
    std::ranges::fill(marks_, unseen);
  }

  /// Thread-safe.
  void announce(std::span<const std::uint32_t> prefix) {
    for (const std::uint32_t term : prefix) {
      const std::atomic_ref mark(marks_[mark_of(term)]);
      if (mark != shared && mark.exchange(seen) != unseen) mark = shared;
    }
  }

  /// Whether another prefix may have one of these terms. All must have been announced.
  bool may_share(std::span<const std::uint32_t> prefix) const {
    return wave_.size() > 1 &&
           std::ranges::any_of(prefix, [&](std::uint32_t term) { return is_shared(term); });
  }

  /// The numbers must rise.
  void add(std::uint32_t number, std::size_t prefix_size) {
    for_each_posting(wave_[number], number, prefix_size,
                     [&](std::uint32_t term, const Posting& posting) {
                       if (is_shared(term)) lists_.add(term, posting);
                     });
  }

  std::uint32_t size() const { return wave_.size(); }
  UnitVector vector(std::uint32_t number) const { return wave_[number]; }
  std::span<const Posting> postings(std::uint32_t term) const { return lists_.postings(term); }

 private:
  enum Mark : std::uint8_t { unseen, seen, shared };

  std::size_t mark_of(std::uint32_t term) const { return spread(term) * marks_.size() >> 32; }
  bool is_shared(std::uint32_t term) const { return marks_[mark_of(term)] == shared; }

  std::span<const UnitVector> wave_;
  Buffer<Mark> marks_;  ///< by the hash of a term; a collision only makes it seem shared
  PostingLists lists_;
};

}  // namespace tfidf::neighbours
