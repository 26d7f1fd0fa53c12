#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "analyses/neighbours/vectors/spill_window.hpp"
#include "analyses/neighbours/vectors/unit_vector.hpp"

namespace tfidf::neighbours {

/// Reads stored vectors in order, a *wave* at a time: enough of them to keep all threads busy.
class Waves {
 public:
  /// The part of a wave that a thread takes at once.
  struct Slice {
    std::size_t index;
    std::size_t begin;  ///< in `vectors`
    std::size_t end;
  };

  /// A vector of more than `wave_bytes` is a wave by itself.
  Waves(const SpillBuffer& store, std::size_t wave_bytes);

  /// Moves to the next wave, and returns false after the last.
  bool next();

  std::span<const UnitVector> vectors() const { return vectors_; }
  std::size_t slice_count() const { return slices_.size(); }

  /// The share of the store that has been read, this wave included.
  double share_read() const {
    return static_cast<double>(offset_) / static_cast<double>(store_.size());
  }

  /// Visits each slice, in parallel. Calls with the same `worker`, which is less than `workers`,
  /// never overlap.
  void share_out(std::size_t workers,
                 const std::function<void(std::size_t worker, const Slice&)>& visit) const;

 private:
  const SpillBuffer& store_;
  std::size_t wave_bytes_;
  SpillWindow window_;
  std::uint64_t offset_ = 0;
  std::vector<UnitVector> vectors_;
  std::vector<Slice> slices_;
};

}  // namespace tfidf::neighbours
