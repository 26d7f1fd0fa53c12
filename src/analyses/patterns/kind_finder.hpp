// Finds the kinds of lines in three steps, each of which merges what the one before left apart:
//
//     entries     a masked line, with its count and first line, until the table of them is spilled
//     templates   the entries that have the same constant words
//     kinds       the templates that are the same once names, too, have become variables
//
// Both merges are sorts on disk. Which words are names is learnt from a sample of fixed size, so
// that the result does not depend on the budget.
#pragma once

#include <array>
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
#include "analyses/patterns/contexts.hpp"
#include "analyses/patterns/line_template.hpp"
#include "analyses/patterns/masked_scan.hpp"
#include "support/storage/record_sorter.hpp"
#include "support/storage/spill_list.hpp"

namespace tfidf {

/// The lines of one kind in one part of the input.
struct Occurrences {
  std::uint64_t count = 0;

  /// Stands for the first line. An earlier line has a lower one.
  std::uint64_t first = std::numeric_limits<std::uint64_t>::max();
};

/// An entry, a template or a kind.
struct LineKind {
  std::uint64_t index = 0;  ///< among those of its step, from 0
  Occurrences old_lines;
  Occurrences new_lines;  ///< all lines, unless two inputs are compared
  LineTemplate line_template;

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

  const MaskRules& mask_rules() const { return rules_; }
  const VariableContexts& variable_contexts() const { return variable_contexts_; }

  /// What the caller may use after `find_kinds`.
  Budget spare_memory() const { return shares_.table + shares_.sorter; }

 private:
  class LineTable;

  struct Merged {
    std::unique_ptr<SpillList> list;
    std::uint64_t size = 0;
  };

  /// What `walk_lines` needs.
  struct LineLinks {
    LineLinks(std::array<Budget, 3> shares, TempSpace& temp);

    SpillList lines;  ///< each line's entry and name
    SpillArray<std::uint64_t> template_of_entry;
    SpillArray<std::uint64_t> kind_of_template;
  };

  struct Shares {
    explicit Shares(Budget memory);
    Budget table;
    Budget sorter;
    Budget list;  ///< each of four: the first lines, the links, the templates and the kinds
  };

  void start_merge();

  /// Adds `make(0)` to `make(count - 1)`, which are called in parallel.
  void add_to_merge(std::size_t count, const std::function<LineKind(std::size_t)>& make);
  void add_with_learnt_variables(const SpillList& templates);

  /// Joins the items with the same words. `links` gets the index that each of them went to.
  Merged finish_merge(SpillArray<std::uint64_t>* links);

  Job& job_;
  const MemoryPlan& plan_;
  Shares shares_;
  MaskRules rules_;
  SpillList first_lines_;
  std::optional<LineLinks> links_;
  std::uint64_t entry_count_ = 0;
  std::optional<RecordSorter> sorter_;
  Merged kinds_;
  VariableContexts variable_contexts_;
  Buffer<char> scratch_;
};

}  // namespace tfidf
