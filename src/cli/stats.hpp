#pragma once

#include <cstdint>
#include <string>

#include "support/monitor.hpp"

namespace tfidf {

struct ProcessCost {
  double wall_seconds = 0;
  double cpu_seconds = 0;
  std::uint64_t peak_memory = 0;  ///< resident bytes
};

/// What this process has used so far.
ProcessCost measure_process(double wall_seconds);

/// What --stats prints: lines of "name: value", where each value starts with a plain number.
std::string stats_report(const Monitor& monitor, const ProcessCost& cost);

}  // namespace tfidf
