#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "text/analyzer.hpp"

namespace tfidf {

/// Finds every occurrence of many strings in one pass: an Aho-Corasick automaton.
///
/// States are numbered breadth first. The shallow states, where most steps happen, have a
/// transition for every byte in a table. The deep ones store only their children and a failure
/// link, so that the automaton for a long list is not much larger than the list.
class TermList {
 public:
  static constexpr std::size_t default_table_bytes = std::size_t{4} << 20;

  /// `terms` are distinct and not empty.
  explicit TermList(const std::vector<std::string>& terms,
                    std::size_t table_bytes = default_table_bytes);

  /// Makes an analyzer that gives the occurrences ordered by where they start, and then by length.
  std::unique_ptr<Analyzer> make_finder() const;

  std::size_t memory() const;

 private:
  class Finder;
  using State = std::uint32_t;
  using TabledState = std::uint16_t;  ///< 16 bits, so that more of the table stays in cache

  struct Node {
    State first_child = 0;  ///< the children end where those of the next node start
    State failure = 0;      ///< the longest proper suffix that is a state
  };
  struct Match {
    std::uint32_t size = 0;
    std::uint32_t shorter = 0;  ///< the next term that ends at the same place
  };

  void build_trie(const std::vector<std::string>& terms);
  void link_states();
  State step(State state, unsigned char byte) const {
    if (state >= tabled_states_) [[unlikely]]
      return step_deep(state, byte);
    return table_[columns_[byte] + state];
  }
  [[gnu::noinline]] State step_deep(State state, unsigned char byte) const;

  /// Where each byte's column starts in `table_`. Bytes that occur in no term share the first
  /// column. Storing the table by column keeps the busy, shallow states together in the cache.
  std::array<std::uint32_t, 256> columns_{};
  State tabled_states_ = 0;
  std::vector<TabledState> table_;
  std::vector<Node> nodes_;
  std::vector<unsigned char> labels_;
  std::vector<std::uint32_t> longest_match_;  ///< by state; an index in `matches_`, 0 for none
  std::vector<std::uint8_t> ends_term_;  ///< by state: 1 if it has a match; read for every byte
  std::vector<Match> matches_;
  std::size_t longest_term_ = 0;
};

}  // namespace tfidf
