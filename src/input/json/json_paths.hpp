// Field names as paths through JSON records.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "input/read_plan.hpp"

namespace tfidf {

/// For `a[].b[].text` there are three levels: the record, an element of `a`, and one of `b`.
/// Each element of the last level is a document.
struct JsonPaths {
  struct Leaf {
    std::size_t level = 0;
    std::string path;  ///< dotted, from a value of that level; empty for the value itself
    bool has_alternatives = false;  ///< if so, they are sought from this level outwards
  };

  std::vector<std::string> arrays;  ///< the path from each level to the array of the next
  std::vector<Leaf> leaves;         ///< for each of the plan's fields

  /// Returns the path of the outermost array if every field lies inside it, so that its elements
  /// can be read without the record around them. Otherwise returns an empty string.
  std::string sole_array() const;
};

/// Throws `UsageError` if the fields lead through different arrays.
JsonPaths json_paths(const ReadPlan& plan);

}  // namespace tfidf
