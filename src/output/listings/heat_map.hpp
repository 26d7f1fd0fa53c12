#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "output/cells/passage.hpp"

namespace tfidf {

/// The share of each group's records that hold each of a few terms, for groups that are a series.
struct HeatMap {
  struct Column {
    std::string title;  ///< that of its first group
    std::string tick;   ///< a short title, for the axis
    std::uint64_t size = 0;
  };
  struct Line {
    Passage term;
    std::vector<std::uint64_t> counts;  ///< for each column
  };

  std::uint64_t groups_per_column = 1;
  std::vector<Column> columns;
  std::vector<Line> lines;
};

}  // namespace tfidf
