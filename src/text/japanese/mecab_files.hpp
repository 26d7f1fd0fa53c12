// Reads a dictionary's files directly, for the facts that MeCab's API does not provide.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tfidf {

/// The spellings in a compiled word list, which MeCab keeps as a double-array trie. Thread-safe.
class EntryTrie {
 public:
  using Node = std::uint32_t;

  /// MeCab must have accepted the file.
  explicit EntryTrie(const std::string& path);

  Node root() const { return units_.empty() ? 0 : units_[0].base; }

  /// The node that `bytes` lead to, if any entry goes on with them.
  std::optional<Node> follow(Node node, std::string_view bytes) const;

  bool ends_entry(Node node) const { return has_unit(node, node) && units_[node].base < 0; }

 private:
  struct Unit {
    std::int32_t base;
    std::uint32_t parent;
  };
  bool has_unit(Node node, std::size_t index) const {
    return index < units_.size() && units_[index].parent == node;
  }

  std::shared_ptr<void> mapping_;
  std::span<const Unit> units_;
};

/// A checksum of the contents of the files.
std::string checksum_of_files(const std::vector<std::string>& paths);

/// Throws `UsageError` unless each part of speech has a word in one of the compiled word lists.
void check_parts_of_speech(std::vector<std::string> parts, const std::vector<std::string>& paths);

}  // namespace tfidf
