#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "pipeline/job.hpp"
#include "pipeline/reading.hpp"

namespace tfidf::neighbours {

/// The file of --to. It is read after the others, as part of the same corpus, but its documents
/// have the numbers that they would have if it were read alone. Records can be left out, so those
/// numbers are noted while it is counted.
class TargetFile {
 public:
  /// Adds the file to the reading, which must not outlive this object.
  TargetFile(Job& job, Reading& reading, const std::string& path);

  /// A `std::uint64_t` for each of its rows, which are the last rows of the corpus.
  const SpillBuffer& numbers() const { return numbers_; }

 private:
  class NumberingAnalyzer;

  std::uint32_t file_ = 0;  ///< its index among the paths
  std::optional<std::uint64_t> first_number_;
  SpillBuffer numbers_;
};

}  // namespace tfidf::neighbours
