// Sorts the lines of a log into *kinds*: the lines that one print statement wrote. There are three
// steps, each of which merges what the one before left apart:
//
//     entries     the lines that are the same once masked, and were read between two spills
//     templates   the entries that have the same class and constant words
//     kinds       the templates that are the same once names, too, have become variables
//
// Both merges are sorts on disk. Which words are names is learnt from a sample of fixed size, so
// that the result does not depend on the budget.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "analyses/common/shown_document.hpp"
#include "analyses/patterns/masked_scan.hpp"
#include "analyses/patterns/old_kinds.hpp"
#include "analyses/patterns/variable_rules.hpp"
#include "support/storage/record_sorter.hpp"
#include "support/storage/spill_list.hpp"

namespace tfidf {

/// The first line of an entry. Its views are valid until the finder gives another.
struct FirstLine {
  /// How many lines that are not blank were read before it. Nothing if it came from a baseline.
  std::optional<std::uint64_t> position;
  std::string_view masked_line;  ///< empty without `LineDetail::values`
  ShownDocument document;
};

/// A line that is not blank.
struct SortedLine {
  std::uint64_t kind;   ///< its index
  std::uint64_t entry;  ///< the key of a `FirstLine` with the same masked line
  bool is_old;
  std::optional<std::int64_t> instant;
  std::string_view values;  ///< as in `ListedLine`
  ShownDocument document;   ///< only its name
};

class KindFinder {
 public:
  /// The job and the plan outlive the finder. `walk_lines` needs some detail.
  KindFinder(Job& job, const MemoryPlan& plan, LineDetail detail);

  /// Returns how many records were left out for having no time.
  std::uint64_t read(Reader& reader, const LogReading& reading);

  /// Adds a template of a baseline, with its first line.
  void add_saved(LineKind saved, const ShownDocument& first);

  /// Call one of these once, after the last line is added and before all that follows. The second
  /// is for `diff`. It keeps a template that is news out of the kinds of the old logs.
  void find_kinds();
  void find_kinds_against_old();

  /// In the order of `LineTemplate::hash`.
  Walk<LineKind> kinds() const { return walk_of(*kinds_.list); }
  std::uint64_t line_count() const { return line_count_; }
  std::uint64_t kind_count() const { return kinds_.size; }
  Walk<LineKind> templates() const { return walk_of(*templates_.list); }
  std::uint64_t kind_of(const LineKind& member) {
    return kind_of_template_.get(member.index, scratch_);
  }

  /// `key` is an `Occurrences::first`, or an entry.
  FirstLine first_line(std::uint64_t key);

  /// In input order. The lines that a baseline stands for are not among them.
  void walk_lines(const Visitor<SortedLine>& visit);

  /// Whether the old logs have nothing like a template of the new log, which is then turned into
  /// that of its new kind. It needs `find_kinds_against_old`. `scratch` is the thread's own.
  bool is_news(LineTemplate& line_template, Buffer<char>& scratch) const;

  const MaskRules& mask_rules() const { return mask_rules_; }

  /// What the caller may use once the kinds are found.
  Budget spare_memory() const { return quarter_ + quarter_; }

 private:
  class LineTable;

  struct Merged {
    std::unique_ptr<SpillList> list;
    std::uint64_t size = 0;
  };

  /// What `walk_lines` needs.
  struct LineLinks {
    LineLinks(std::array<Budget, 2> shares, TempSpace& temp);

    SpillList lines;
    SpillArray<std::uint64_t> template_of_entry;
  };

  using Generalise = std::function<void(LineKind& member, Buffer<char>& scratch)>;

  static Walk<LineKind> walk_of(const SpillList& list);

  std::uint64_t add_first_line(std::optional<std::uint64_t> position, std::string_view masked_line,
                               std::string_view document);

  /// Gives the sorter the items `make(0)` up to `make(count - 1)`, which are made in parallel.
  void add_to_merge(std::size_t count, const std::function<LineKind(std::size_t)>& make);

  /// Joins the items of one kind, after `prepare`. `links` gets the index that each of them went
  /// to.
  Merged finish_merge(SpillArray<std::uint64_t>* links,
                      const std::function<void(LineKind&)>& prepare = {});

  void merge_entries();
  void merge_templates(const Generalise& generalise);

  /// Learns from the kinds so far, and merges the templates anew, until that stops helping.
  void learn_and_merge(VariableRules& rules, const Walk<LineKind>& start,
                       const TeachingCount& count_of, const Generalise& generalise);
  void remember_old_kinds();

  Job& job_;
  const MemoryPlan& plan_;
  LineDetail detail_;
  Budget quarter_;   ///< the table of entries has one, the sorter one, and the lists two
  Budget per_list_;  ///< there are four: the first lines, the links, the templates and the kinds
  Budget per_link_;
  MaskRules mask_rules_;
  SpillList first_lines_;  ///< one for each entry
  std::optional<LineLinks> links_;
  SpillArray<std::uint64_t> kind_of_template_;
  std::uint64_t line_count_ = 0;
  Timeline timeline_;
  TimeZone zone_;
  std::optional<RecordSorter> sorter_;
  Merged templates_;
  Merged kinds_;
  VariableRules rules_;
  std::optional<OldKinds> old_kinds_;
  Buffer<char> scratch_;
  Buffer<char> first_line_;
};

}  // namespace tfidf
