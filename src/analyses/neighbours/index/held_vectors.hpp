#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string_view>

#include "analyses/neighbours/vectors/unit_vector.hpp"
#include "support/prefetch.hpp"
#include "support/storage/spill_list.hpp"

namespace tfidf::neighbours {

/// The vectors of an index, numbered from 0. Those that lie in the memory of their store are used
/// in place, and the others are copied.
class HeldVectors {
 public:
  /// The copies may take `memory_limit` bytes, or more if there is only one.
  HeldVectors(const SpillList& store, std::size_t memory_limit)
      : memory_limit_(memory_limit), in_place_(store.in_memory()) {}

  std::uint32_t size() const { return vectors_.size(); }
  UnitVector operator[](std::uint32_t number) const { return vectors_[number]; }
  void prefetch(std::uint32_t number) const { fetch_ahead(&vectors_[number]); }

  std::size_t memory() const { return copied_bytes_ + vectors_.bytes(); }
  std::size_t memory_with(UnitVector vector) const {
    return memory() + sizeof vector + (is_in_place(vector) ? 0 : vector.bytes().size());
  }

  void add(UnitVector vector) { vectors_.push_back(is_in_place(vector) ? vector : copy(vector)); }

 private:
  bool is_in_place(UnitVector vector) const {
    return std::greater_equal()(vector.bytes().data(), in_place_.data()) &&
           std::less_equal()(vector.bytes().end(), in_place_.end());
  }

  UnitVector copy(UnitVector vector) {
    const std::string_view bytes = vector.bytes();
    // All the room is mapped at once, so that no copy ever moves.
    if (copied_bytes_ == 0) copies_.grow(std::max(memory_limit_, bytes.size()));
    char* const place = copies_.data() + copied_bytes_;
    copied_bytes_ += bytes.copy(place, bytes.size());
    return UnitVector(place);
  }

  std::size_t memory_limit_;
  std::string_view in_place_;
  Pages copies_;
  std::size_t copied_bytes_ = 0;
  Buffer<UnitVector> vectors_;
};

}  // namespace tfidf::neighbours
