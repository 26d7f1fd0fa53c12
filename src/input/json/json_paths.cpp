#include "input/json/json_paths.hpp"

#include <algorithm>

#include "input/bytes/search.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

std::vector<std::string> split_at_arrays(std::string_view name) {
  if (name.starts_with("[].")) name.remove_prefix(3);  // a top-level array is always unrolled
  std::vector<std::string> parts;
  for (std::size_t at = 0; (at = name.find("[]")) != not_found;) {
    parts.emplace_back(name.substr(0, at));
    name.remove_prefix(at + 2);
    if (name.starts_with('.')) name.remove_prefix(1);
  }
  parts.emplace_back(name);
  return parts;
}

}  // namespace

std::string JsonPaths::sole_array() const {
  const bool needs_record =
      std::any_of(leaves.begin(), leaves.end(), [](const Leaf& leaf) { return leaf.level == 0; });
  return needs_record ? "" : arrays[0];
}

JsonPaths json_paths(const ReadPlan& plan) {
  JsonPaths paths;
  for (const Field& field : plan.fields) {
    if (!field.alternatives.empty()) {
      paths.leaves.push_back({paths.arrays.size(), "", true});
      continue;
    }
    std::vector<std::string> arrays = split_at_arrays(field.name.value_or(""));
    paths.leaves.push_back({arrays.size() - 1, arrays.back()});
    arrays.pop_back();
    const auto [own, shared] =
        std::mismatch(arrays.begin(), arrays.end(), paths.arrays.begin(), paths.arrays.end());
    if (own == arrays.end()) continue;
    if (shared != paths.arrays.end() || field.role != Field::Role::text) {
      fail<UsageError>(
          "{} '{}': [] makes a document of each element, so it may only follow the arrays that "
          "--field follows",
          field.option, printable(*field.name));
    }
    paths.arrays = arrays;
  }
  return paths;
}

}  // namespace tfidf
