// Counts the values of each variable exactly, on disk if need be, and gives the commonest.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "counts/batch/dictionary.hpp"
#include "pipeline/job.hpp"
#include "support/storage/record_sorter.hpp"

namespace tfidf {

struct ValueCount {
  std::uint64_t pattern;
  std::uint64_t position;  ///< from 1
  std::string_view value;
  std::uint64_t count;
};

class ValueCounter {
 public:
  static constexpr std::size_t listed_values = 10;

  ValueCounter(Job& job, Budget memory) : ValueCounter(job, memory.split(1, 1, 1)) {}

  /// Takes the values of one line, in order of their positions.
  void add(std::uint64_t pattern, std::span<const std::string> values);

  /// Call it once. The order is by pattern, position, falling count, and then the value's bytes.
  void finish(const Visitor<ValueCount>& visit);

 private:
  ValueCounter(Job& job, std::array<Budget, 3> shares);
  void spill();

  Job& job_;
  std::array<Budget, 3> shares_;
  Dictionary table_;  ///< its keys are a variable's number and then a value
  RecordSorter by_hash_;
  Buffer<char> scratch_;
};

}  // namespace tfidf
