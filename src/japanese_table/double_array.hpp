#pragma once

#include <string>
#include <vector>

#include "text/japanese/pattern_table.hpp"

namespace tfidf::japanese {

struct TrieEntry {
  std::u16string codes;
  Node value;     ///< only its tag, length and cost are set
  bool is_mined;  ///< a sign that text often leads here
};

struct DoubleArray {
  Node root;
  std::vector<Node> nodes;  ///< long enough for any code to be added to any base
};

/// Of entries with the same codes, the last one counts. Nodes that lead to many mined patterns come
/// first, so that the busy part of the trie is compact in the cache.
DoubleArray build_double_array(std::vector<TrieEntry> entries);

}  // namespace tfidf::japanese
