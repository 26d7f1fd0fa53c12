// Learns how much of a request's path is constant. Below some folders there are a few fixed names,
// such as the endpoints of an API. Below others, which are *open*, ever more names turn up, such as
// the titles of articles. From there on only the most requested names are constant, and only with
// the methods and statuses that they often have.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "analyses/patterns/line_template.hpp"

namespace tfidf {

class PathTree {
 public:
  /// Counts the requests of one template. Only `trusted` of them have a say in which folders are
  /// open, and `is_open` says that the template's own is known to be.
  void add(const LineTemplate& request, std::uint64_t count, std::uint64_t trusted, bool is_open);

  /// Call this after the last `add`.
  void finish();

  /// Makes one variable of all that follows the path's constant start. Thread-safe.
  void apply(LineTemplate& request) const;

 private:
  struct Node {
    std::uint64_t parent = 0;
    std::uint64_t requests = 0;
    std::uint32_t children = 0;
    std::uint32_t rare_children = 0;
    bool is_open = false;
  };

  static constexpr std::uint64_t root = 0;

  std::unordered_map<std::uint64_t, Node> nodes_{{root, {}}};  ///< by the hash of their path
  std::unordered_map<std::uint64_t, std::uint64_t> uses_;  ///< by that of path, method and status
};

}  // namespace tfidf
