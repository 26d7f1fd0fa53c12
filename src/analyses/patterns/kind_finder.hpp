// Sorts the lines of a log into *kinds*: the lines that one print statement wrote. There are three
// steps, each of which merges what the one before left apart:
//
//     entries     the lines that are the same once masked, and were read between two spills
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

/// The lines of one kind in the old log, or in the new one.
struct Occurrences {
  std::uint64_t count = 0;

  /// The key by which `KindFinder::first_line` finds the first of them. Keys rise in input order.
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

  /// Counts the lines into `side`, which is `old_lines` or `new_lines`.
  void read(Reader& reader, Naming naming, Side side);

  /// Call this once, after the last `read` and before all that follows.
  void find_kinds();

  /// In the order of `hash_words`.
  void walk_kinds(const Visitor<LineKind>& visit) const;

  /// The result is valid until the next call.
  ShownDocument first_line(const Occurrences& lines);

  /// Gives the name of each line that is not blank and the index of its kind, in input order.
  void walk_lines(const std::function<void(const ShownDocument&, std::uint64_t kind)>& visit);

  /// The words of the most frequent kinds, as many as a few megabytes hold.
  std::vector<std::string> sample() const;

  const MaskRules& mask_rules() const { return rules_; }
  const VariableContexts& variable_contexts() const { return variable_contexts_; }

  /// What the caller may use after `find_kinds`.
  Budget spare_memory() const { return quarter_ + quarter_; }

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

  /// Gives the sorter the items `make(0)` up to `make(count - 1)`, which are made in parallel.
  void add_to_merge(std::size_t count, const std::function<LineKind(std::size_t)>& make);
  void add_with_learnt_variables(const SpillList& templates);

  /// Joins the items with the same words. `links` gets the index that each of them went to.
  Merged finish_merge(SpillArray<std::uint64_t>* links);

  Job& job_;
  const MemoryPlan& plan_;
  Budget quarter_;   ///< the table of entries has one, the sorter one, and the lists two
  Budget per_list_;  ///< there are four: the first lines, the links, the templates and the kinds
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
