#pragma once

#include <array>
#include <cstdint>

#include "analyses/patterns/line_kind.hpp"
#include "pipeline/job.hpp"
#include "support/storage/spill_list.hpp"

namespace tfidf {

/// Numbers the kinds from 1: by falling count, and then by first line.
class KindRanking {
 public:
  /// It keeps `memory`, and needs `for_sorting` only while it is made.
  KindRanking(Job& job, const Walk<LineKind>& kinds, Budget memory, Budget for_sorting);

  std::uint64_t size() const { return kinds_.size(); }
  LineKind kind(std::uint64_t number, Buffer<char>& scratch) const {
    return LineKind::unpack(kinds_.get(number - 1, scratch));
  }
  std::uint64_t number_of(std::uint64_t kind_index, Buffer<char>& scratch) const {
    return numbers_.get(kind_index, scratch);
  }

  /// In the order of their numbers.
  void walk(const std::function<void(std::uint64_t number, const LineKind&)>& visit) const;

 private:
  SpillList kinds_;
  SpillArray<std::uint64_t> numbers_;
};

}  // namespace tfidf
