#include "japanese_table/double_array.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <queue>
#include <span>
#include <stdexcept>

namespace tfidf::japanese {
namespace {

constexpr std::size_t most_bases = std::size_t{1} << Node::base_bits;
constexpr std::size_t most_codes = std::size_t{1} << Node::code_bits;

class Bitmap {
 public:
  void set(std::size_t at) { words_[at / 64] |= std::uint64_t{1} << at % 64; }

  /// The 64 bits from `at` on.
  std::uint64_t from(std::size_t at) const {
    return words_[at / 64] >> at % 64 | words_[at / 64 + 1] << 1 << (63 - at % 64);
  }

 private:
  std::vector<std::uint64_t> words_ =
      std::vector<std::uint64_t>((most_bases + most_codes) / 64 + 1);
};

/// Finds, for each parent, an unused base at which the cells of all its children are free.
class BaseFinder {
 public:
  BaseFinder() { bases_.set(0); }

  std::size_t take(std::span<const Code> codes) {
    // Where a parent did not fit, another with about as many children is unlikely to. So each
    // search starts only a little before the place where the last such search ended.
    constexpr std::size_t step_back = 8192;
    std::size_t& start = starts_[std::bit_width(codes.size())];
    for (std::size_t first = start; first < most_bases; first += 64) {
      std::uint64_t fitting = ~bases_.from(first);
      for (std::size_t child = 0; child < codes.size() && fitting != 0; ++child) {
        fitting &= ~cells_.from(first + codes[child]);
      }
      if (fitting == 0) continue;
      if (first > start + step_back) start = first - step_back;
      const std::size_t base = first + std::countr_zero(fitting);
      bases_.set(base);
      for (const Code code : codes) cells_.set(base + code);
      return base;
    }
    throw std::runtime_error("the trie has too many nodes; raise Node::base_bits");
  }

 private:
  Bitmap bases_;
  Bitmap cells_;
  std::array<std::size_t, Node::code_bits + 2> starts_{};
};

/// A node whose children have no cells yet.
struct Parent {
  std::size_t mined_entries;
  std::span<const TrieEntry> entries;  ///< all that are longer than its own path
  std::size_t depth;
  std::size_t cell;

  /// The order is total, so that every standard library builds the same table.
  bool operator<(const Parent& other) const {
    return mined_entries != other.mined_entries ? mined_entries < other.mined_entries
                                                : entries.data() > other.entries.data();
  }
};

}  // namespace

DoubleArray build_double_array(std::vector<TrieEntry> entries) {
  std::ranges::stable_sort(entries, {}, &TrieEntry::codes);
  // Cell 0 is no node's child, so it can hold the root.
  std::vector<Node> nodes(most_bases + most_codes);
  std::size_t last_base = 0;
  BaseFinder bases;
  std::priority_queue<Parent> parents;
  parents.push({0, entries, 0, 0});
  std::vector<Code> codes;
  while (!parents.empty()) {
    const Parent parent = parents.top();
    parents.pop();
    codes.clear();
    for (const TrieEntry& entry : parent.entries) {
      const Code code = entry.codes[parent.depth];
      if (codes.empty() || codes.back() != code) codes.push_back(code);
    }
    const std::size_t base = bases.take(codes);
    Node& node = nodes[parent.cell];
    node.base = base;
    node.has_exceptions = codes.front() < first_character_code ? 1 : 0;
    for (const Code code : codes) {
      if (code >= first_character_code) node.children |= Node::child_bit(code);
    }
    last_base = std::max(last_base, base);

    auto next = parent.entries.begin();
    for (const Code code : codes) {
      const auto last = std::find_if(next, parent.entries.end(), [&](const TrieEntry& entry) {
        return entry.codes[parent.depth] != code;
      });
      for (; next != last && next->codes.size() == parent.depth + 1; ++next) {
        nodes[base + code] = next->value;
      }
      nodes[base + code].check = code;
      if (next == last) continue;
      const auto mined = std::ranges::count_if(next, last, &TrieEntry::is_mined);
      parents.push({static_cast<std::size_t>(mined), {next, last}, parent.depth + 1, base + code});
      next = last;
    }
  }
  nodes.resize(last_base + most_codes);
  return {nodes[0], std::move(nodes)};
}

}  // namespace tfidf::japanese
