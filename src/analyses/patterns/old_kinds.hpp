// What `diff` knows of the old logs, to judge the templates that only the new log has.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "analyses/patterns/line_kind.hpp"
#include "support/storage/spill_array.hpp"

namespace tfidf {

class OldKinds {
 public:
  OldKinds(Budget memory, TempSpace& temp) : kinds_(memory, temp) {}

  /// Takes each kind that has old lines, in the order of `LineTemplate::hash`.
  void add_kind(const LineKind& kind);

  /// Takes each template that has old lines, with the template of its kind.
  void add_template(const LineKind& member, const LineTemplate& kind);
  void finish() { kinds_.flush(); }

  /// The kind's old lines, which may be 0. `scratch` is the thread's own.
  std::uint64_t count_of(const LineTemplate& kind, Buffer<char>& scratch) const;

  /// Whether a template has a new word in a *closed* place of its kind: one where the old lines had
  /// only a few words, each many times. Had some been rare, others would be likely to follow.
  bool breaks_closed_place(const LineTemplate& member, const LineTemplate& kind,
                           std::uint64_t kind_count) const;

 private:
  struct Kind {
    std::uint64_t hash;
    std::uint64_t count;
  };

  struct WordCount {
    std::uint64_t word;
    std::uint64_t count;
  };

  SpillArray<Kind> kinds_;

  /// By the hash of a kind and a place. The list is emptied when it has more than a few words.
  std::unordered_map<std::uint64_t, std::vector<WordCount>> places_;
};

}  // namespace tfidf
