// From lines to kinds, in three steps that each merge what the one before left apart:
//
//     tallies    the count and first line of a signature, between two spills of the table
//     outlines   the tallies that have the same words
//     kinds      the outlines that have the same words once their values are holes
//
// Both merges are sorts on disk. Values are learnt from a sample of fixed size, so that neither the
// memory nor the result depends on how many outlines there are room for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyses/common/shown_document.hpp"
#include "analyses/patterns/outline.hpp"
#include "analyses/patterns/signature_scan.hpp"
#include "analyses/patterns/slots.hpp"
#include "analyses/patterns/spilled.hpp"
#include "support/storage/record_sorter.hpp"

namespace tfidf {

/// The lines of one kind in one part of the input.
struct Occurrences {
  std::uint64_t count = 0;

  /// Stands for the first line. An earlier line has a lower one.
  std::uint64_t first = std::numeric_limits<std::uint64_t>::max();
};

/// A tally, an outline or a kind.
struct LineKind {
  std::uint64_t index = 0;  ///< among those of its step, from 0
  Occurrences old_lines;
  Occurrences new_lines;  ///< all lines, unless two inputs are compared
  Outline outline;

  std::uint64_t count() const { return old_lines.count + new_lines.count; }

  std::string_view pack(Buffer<char>& scratch) const;
  static LineKind unpack(std::string_view bytes);
};

class KindFinder {
 public:
  using Side = Occurrences LineKind::*;

  /// The job and the plan outlive the finder. `lists_lines` allows `walk_lines`.
  KindFinder(Job& job, const MemoryPlan& plan, bool lists_lines);

  void read(Reader& reader, Naming naming, Side side);

  /// Call this once, after the last `read` and before all that follows.
  void find_kinds();

  /// In the order of `hash_words`.
  void walk_kinds(const Visitor<LineKind>& visit) const;

  /// Valid until the next call.
  ShownDocument first_line(const Occurrences& lines);

  /// Gives the name of each line that is not blank and the index of its kind, in input order.
  void walk_lines(const std::function<void(const ShownDocument&, std::uint64_t kind)>& visit);

  /// The words of the most frequent kinds, as many as a few megabytes hold.
  std::vector<std::string> sample() const;

  const SignatureRules& signature_rules() const { return rules_; }
  const ValueSlots& value_slots() const { return value_slots_; }

  /// What the caller may use after `find_kinds`.
  std::size_t spare_memory() const { return memory_ / 2; }

 private:
  class TallyTable;

  struct Merged {
    std::unique_ptr<SpilledList> list;
    std::uint64_t size = 0;
  };

  /// What `walk_lines` needs.
  struct LineLinks {
    LineLinks(std::size_t memory, TempSpace& temp);

    SpilledList lines;  ///< each line's tally and name
    SpilledNumbers outline_of_tally;
    SpilledNumbers kind_of_outline;
  };

  void start_merge();

  /// Adds `make(0)` to `make(count - 1)`, which are called in parallel.
  void add_to_merge(std::size_t count, const std::function<LineKind(std::size_t)>& make);
  void add_with_values_as_holes(const SpilledList& outlines);

  /// Joins the items with the same words. `links` gets the index that each of them went to.
  Merged finish_merge(SpilledNumbers* links);

  Job& job_;
  const MemoryPlan& plan_;
  std::size_t memory_;
  SignatureRules rules_;
  SpilledList first_lines_;
  std::optional<LineLinks> links_;
  std::uint64_t tallies_ = 0;
  std::optional<RecordSorter> sorter_;
  Merged kinds_;
  ValueSlots value_slots_;
  Buffer<char> scratch_;
};

}  // namespace tfidf
