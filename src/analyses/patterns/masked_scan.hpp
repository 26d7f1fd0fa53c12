// The one pass over the input: lanes reduce each batch to its distinct masked lines, in parallel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "analyses/patterns/line_masker.hpp"
#include "analyses/patterns/line_template.hpp"
#include "counts/batch/dictionary.hpp"
#include "pipeline/graphs/graphs.hpp"
#include "times/record_time.hpp"
#include "times/time_range.hpp"

namespace tfidf {

/// How a document with no id of its own is named.
enum class Naming { number, line, file_and_line };

/// What is kept of every line. Each of these includes those before it.
enum class LineDetail { none, names, values };

/// A masked line, and all else that the records which are counted together share.
struct EntryKey {
  struct Tag {
    RecordClass record_class;
    /// For times with no year, their day in the year, from 1. Only those of one day can be put in
    /// order before the year is known.
    std::uint16_t day = 0;
    std::uint16_t is_old = 0;
  };

  explicit EntryKey(std::string_view bytes);
  LineTemplate line_template() const { return LineTemplate::of(masked_line, tag.record_class); }

  std::string_view masked_line;
  Tag tag;
};

/// The earliest and latest time of records with one key.
struct EntryTimes {
  RecordTime first;
  RecordTime last;

  void add(RecordTime time);
};

/// One line of the input, as `LineDetail` keeps it.
struct ListedLine {
  RecordTime time;
  std::string_view values;  ///< what the variables of its masked line stand for, as strings
  std::string_view name;    ///< the bytes of a `ShownDocument` with no text
};

/// The distinct keys of a batch, numbered in order of first appearance. Blank lines have none.
class MaskedBatch {
 public:
  std::size_t size() const { return keys_.entries().size(); }
  const Key& key(std::size_t index) const { return keys_.entries()[index].key; }
  std::uint64_t count(std::size_t index) const { return keys_.entries()[index].df; }
  const EntryTimes& times(std::size_t index) const { return entries_[index].times; }

  /// The lines that are not blank, and how many of them come before a key's first.
  std::uint64_t line_count() const { return line_count_; }
  std::uint64_t lines_before(std::size_t index) const { return entries_[index].lines_before; }

  /// The first input line that gave this key, as the bytes of a `ShownDocument`. They last until
  /// the next call.
  std::string_view first_line(std::size_t index);

  /// Visits each input line with the index of its key. It needs some `MaskedScan::detail`.
  void walk_lines(const std::function<void(std::size_t index, const ListedLine&)>& visit);

 private:
  friend class MaskingLane;

  struct BatchEntry {
    std::size_t first_line_start;
    std::uint64_t lines_before;
    EntryTimes times;
  };

  /// Reads a line's number and `Payload`, and returns them as the bytes of a `ShownDocument`.
  std::string_view take_document(Unpacker& in);

  Dictionary keys_;
  Buffer<BatchEntry> entries_;
  Buffer<char> first_lines_;
  Buffer<char> lines_;
  std::uint64_t line_count_ = 0;
  std::uint64_t first_number_ = 0;
  std::string_view file_name_;
  Buffer<char> document_;
};

/// How one source's records are read.
struct LogReading {
  const InputOptions& options;
  Naming naming;
  std::size_t shown_fields;  ///< those of `log_field_requests` follow this many
  bool is_old = false;

  /// If it is set, records before this range are old, and those with no time are left out.
  std::optional<TimeRange> new_times;
};

/// Appends what the scan needs from the reader.
std::vector<FieldRequest> log_field_requests(std::vector<FieldRequest> shown,
                                             const InputOptions& options);

struct MaskedScan {
  const MaskRules& rules;
  const LogReading& reading;
  LineDetail detail;
  std::function<void(MaskedBatch&)> commit;  ///< called for one batch at a time, in input order
};

/// Returns how many records were left out for having no time.
std::uint64_t scan_masked_lines(Job& job, const MemoryPlan& plan, Reader& reader,
                                const MaskedScan& scan);

}  // namespace tfidf
