#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

#include "counts/batch/dictionary.hpp"
#include "support/storage/record_sorter.hpp"
#include "support/storage/spill_list.hpp"

namespace tfidf {

/// Tells which of a group's best terms, its *candidates*, occur together, and in which records. It
/// takes the records of all groups in any order, and then serves one group at a time.
class GroupRecords {
 public:
  /// What the caller wants to know of a record later.
  struct Facts {
    std::uint64_t document = 0;
    std::uint32_t length = 0;
    std::uint32_t fingerprint = 0;
  };

  /// One candidate in one record. The records that hold a candidate form a chain.
  struct Link {
    std::uint64_t candidate : 28;
    std::uint64_t previous : 36;  ///< the latest earlier record with it, plus 1; or 0
  };

  /// The records that hold one candidate.
  struct Overlap {
    std::vector<std::uint64_t> counts;    ///< how many of them hold each candidate
    std::vector<std::uint32_t> together;  ///< the candidates whose count is not 0
    std::uint64_t total_length = 0;
  };

  /// What each candidate takes here and in `choose_phrases`, beside its text.
  static constexpr std::size_t bytes_per_candidate = 256;

  GroupRecords(Budget memory, TempSpace& temp, const std::stop_token& stop);

  /// Appends a record's distinct terms as `add` takes them. Those that are no group's candidates
  /// may be left out.
  static void pack_terms(std::span<const std::uint64_t> terms, Buffer<char>& out);

  void add(std::uint64_t group, const Facts& facts, std::string_view packed_terms);

  /// Call it after the last `add`.
  void finish();

  /// Turns to a later group. The functions below name a candidate by its index in `terms`.
  void load(std::uint64_t group, std::span<const std::uint64_t> terms);

  /// The result is valid until the next call.
  const Overlap& overlap_with(std::uint32_t candidate);

  /// Calls `visit(facts, links)` for each record that holds the candidate, from the last added.
  template <class Visit>
  void for_each_with(std::uint32_t candidate, Visit visit) {
    for (std::uint64_t next = latest_[candidate]; next != 0;) {
      Unpacker in(records_->get(next - 1, scratch_));
      const auto facts = in.fixed<Facts>();
      const std::span links(reinterpret_cast<const Link*>(in.rest().data()),
                            in.rest().size() / sizeof(Link));
      for (const Link link : links) {
        if (link.candidate == candidate) next = link.previous;
      }
      visit(facts, links);
    }
  }

 private:
  void keep(std::string_view packed);

  Budget for_records_;
  TempSpace& temp_;
  const std::stop_token& stop_;
  RecordSorter sorter_;
  std::optional<RecordSorter::Item> next_;

  Dictionary candidates_;
  std::optional<SpillList> records_;   ///< each is its `Facts` and its links
  std::vector<std::uint64_t> latest_;  ///< the end of each candidate's chain, as `Link::previous`
  Overlap overlap_;
  Buffer<char> scratch_;
};

}  // namespace tfidf
