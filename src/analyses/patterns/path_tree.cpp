#include "analyses/patterns/path_tree.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <string_view>
#include <vector>

namespace tfidf {
namespace {

// Names that were seen once or twice foretell more that have not been seen yet.
constexpr std::uint64_t rare_requests = 2;
constexpr std::uint32_t rare_children_of_open = 8;
constexpr std::uint32_t children_of_open = 64;

// In an open folder, a name is constant if it has one in this many of all requests.
constexpr std::uint64_t common_one_in = 50;
constexpr std::uint64_t least_common_requests = 10;

constexpr std::size_t most_nodes = 20'000;

/// The hash of the path up to each segment. The segments are the template's words from the second
/// on, as far as a slash stands before them.
std::vector<std::uint64_t> path_prefixes(const LineTemplate& request) {
  const std::vector<std::string_view> words = template_parts(request.words);
  const std::vector<std::string_view> separators = template_parts(request.separators);
  std::vector<std::uint64_t> prefixes;
  std::uint64_t hash = 0;
  for (std::size_t place = 1; place < words.size() && separators[place].ends_with('/'); ++place) {
    hash = std::rotl(hash, 21) * 3 + hash_words(words[place]);
    prefixes.push_back(hash);
  }
  return prefixes;
}

std::uint64_t method_and_status(const LineTemplate& request, std::size_t segments) {
  const std::vector<std::string_view> words = template_parts(request.words);
  return segments + 1 < words.size() ? hash_words(words[0]) * 3 + hash_words(words[segments + 1])
                                     : 0;
}

}  // namespace

void PathTree::add(const LineTemplate& request, std::uint64_t count, std::uint64_t trusted,
                   bool is_open) {
  const std::vector<std::uint64_t> prefixes = path_prefixes(request);
  const std::uint64_t use = method_and_status(request, prefixes.size());
  for (const std::uint64_t prefix : prefixes) {
    if (uses_.size() < most_nodes || uses_.contains(prefix ^ use)) uses_[prefix ^ use] += count;
  }
  if (trusted == 0) return;
  std::uint64_t parent = root;
  nodes_[root].requests += trusted;
  for (const std::uint64_t prefix : prefixes) {
    if (nodes_.size() == most_nodes && !nodes_.contains(prefix)) {
      is_open = true;
      break;
    }
    nodes_.try_emplace(prefix, Node{.parent = parent}).first->second.requests += trusted;
    parent = prefix;
  }
  if (is_open) nodes_[parent].is_open = true;
}

void PathTree::finish() {
  for (const auto& [prefix, node] : nodes_) {
    if (prefix == root) continue;
    Node& parent = nodes_.at(node.parent);
    ++parent.children;
    if (node.requests <= rare_requests) ++parent.rare_children;
    if (parent.children >= children_of_open || parent.rare_children >= rare_children_of_open) {
      parent.is_open = true;
    }
  }
}

void PathTree::apply(LineTemplate& request) const {
  const std::vector<std::uint64_t> prefixes = path_prefixes(request);
  const Node* parent = &nodes_.at(root);
  const std::uint64_t common = std::max(parent->requests / common_one_in, least_common_requests);
  const std::uint64_t use = method_and_status(request, prefixes.size());
  const auto is_usual = [&](std::uint64_t prefix) {
    const auto found = uses_.find(prefix ^ use);
    return found != uses_.end() && found->second >= least_common_requests;
  };
  const bool is_failure = request.record_class.severity >= Severity::error;
  std::size_t constant = 0;
  bool is_open = false;
  while (constant < prefixes.size() && parent != nullptr) {
    const auto found = nodes_.find(prefixes[constant]);
    const Node* const node = found != nodes_.end() ? &found->second : nullptr;
    is_open = is_open || parent->is_open;
    if (is_open && (node == nullptr || node->requests < common)) break;
    if (is_open && !is_failure && !is_usual(prefixes[constant])) break;
    // An unknown name among fixed ones is kept, since it is news. Nothing is known below it.
    parent = node;
    ++constant;
  }
  if (constant == prefixes.size()) return;
  std::vector<std::size_t> places(prefixes.size() - constant);
  std::iota(places.begin(), places.end(), constant + 1);
  request.make_variables(places);
}

}  // namespace tfidf
