#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "counts/runs/run.hpp"
#include "support/storage/spill_array.hpp"

namespace tfidf {

/// One temporary file that holds any number of runs, and arrays with one value for each term of a
/// run.
class RunStore {
 public:
  RunStore(TempSpace& temp, std::stop_token stop) : file_(0, temp), stop_(std::move(stop)) {}

  /// Writes the terms as a new run. Nothing else may be added to the file during the call. The run
  /// must not outlive the store.
  Run write(const TermWalk& terms);

  SpillBuffer& file() { return file_; }

 private:
  SpillBuffer file_;
  std::stop_token stop_;
};

}  // namespace tfidf
