#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "analyses/neighbours/vectors/unit_vector.hpp"
#include "support/parallel.hpp"
#include "support/storage/spill_list.hpp"

namespace tfidf::neighbours {

/// Reads stored vectors in order, a *wave* at a time: enough of them to keep all threads busy.
class Waves {
 public:
  /// The part of a wave that a thread takes at once.
  struct Piece {
    std::size_t index;
    std::size_t begin;  ///< in `vectors`
    std::size_t end;
  };

  /// Reads the items from `first` up to `end`. One of more than `wave_bytes` is a wave by itself.
  Waves(const SpillList& store, std::uint64_t first, std::uint64_t end, std::size_t wave_bytes)
      : store_(store), first_(first), next_(first), end_(end), wave_bytes_(wave_bytes) {}

  /// Moves to the next wave, which may have no vector. Returns false after the last.
  bool next() {
    constexpr std::size_t piece_bytes = 4096;
    if (next_ == end_) return false;
    store_.read(next_, store_.end_of_range(next_, end_, wave_bytes_), range_);
    next_ += range_.size();
    vectors_.clear();
    for (std::size_t index = 0; index < range_.size(); ++index) {
      if (!range_[index].empty()) vectors_.emplace_back(range_[index].data());
    }
    per_piece_ = vectors_.size() * piece_bytes / (range_.bytes() + 1) + 1;
    return true;
  }

  std::span<const UnitVector> vectors() const { return vectors_; }
  std::size_t piece_count() const { return (vectors_.size() + per_piece_ - 1) / per_piece_; }

  /// Where the wave ends among the store's items, and the share of them that this is.
  std::uint64_t end_of_wave() const { return next_; }
  double share_read() const {
    return static_cast<double>(next_ - first_) / static_cast<double>(end_ - first_);
  }

  /// Calls `visit(worker, piece)` for each piece, as `share_among_workers` does.
  template <class Visit>
  void for_each_piece(std::size_t workers, Visit visit) const {
    share_among_workers(piece_count(), workers, [&](std::size_t worker, std::size_t index) {
      visit(worker,
            Piece{index, index * per_piece_, std::min((index + 1) * per_piece_, vectors_.size())});
    });
  }

 private:
  const SpillList& store_;
  std::uint64_t first_;
  std::uint64_t next_;
  std::uint64_t end_;
  std::size_t wave_bytes_;
  SpillList::Range range_;
  std::vector<UnitVector> vectors_;
  std::size_t per_piece_ = 1;
};

}  // namespace tfidf::neighbours
