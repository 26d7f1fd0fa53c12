// The one pass over the input: lanes reduce each batch to its distinct masked lines, in parallel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "analyses/patterns/line_masker.hpp"
#include "counts/batch/dictionary.hpp"
#include "pipeline/graphs/graphs.hpp"

namespace tfidf {

/// How a document with no id of its own is named.
enum class Naming { number, line, file_and_line };

/// The distinct masked lines of a batch, numbered in order of first appearance. Blank lines have
/// none.
class MaskedBatch {
 public:
  std::size_t size() const { return masked_lines_.entries().size(); }
  const Key& masked_line(std::size_t index) const { return masked_lines_.entries()[index].key; }
  std::uint64_t count(std::size_t index) const { return masked_lines_.entries()[index].df; }

  /// The first input line that gave this masked line, as the bytes of a `ShownDocument`. They last
  /// until the next call.
  std::string_view first_line(std::size_t index);

  /// Visits each input line: the index of its masked line, and the bytes of a `ShownDocument` that
  /// names it and has no text. It needs `MaskedScan::lists_lines`.
  void walk_lines(const std::function<void(std::size_t index, std::string_view name)>& visit);

 private:
  friend class MaskingLane;

  /// Reads a line's number and `Payload`, and returns them as the bytes of a `ShownDocument`.
  std::string_view take_document(Unpacker& in);

  Dictionary masked_lines_;
  Buffer<char> first_lines_;
  Buffer<std::size_t> first_line_starts_;
  Buffer<char> lines_;
  std::uint64_t first_number_ = 0;
  std::string_view file_name_;
  Buffer<char> document_;
};

struct MaskedScan {
  const MaskRules& rules;
  Naming naming;
  bool lists_lines;
  std::function<void(MaskedBatch&)> commit;  ///< called for one batch at a time, in input order
};

void scan_masked_lines(Job& job, const MemoryPlan& plan, Reader& reader, const MaskedScan& scan);

}  // namespace tfidf
