// The one pass over the input: lanes reduce each batch to its distinct signatures, in parallel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "analyses/patterns/signature.hpp"
#include "counts/batch/dictionary.hpp"
#include "pipeline/graphs/graphs.hpp"

namespace tfidf {

/// How a document with no id of its own is named.
enum class Naming { number, line, file_and_line };

/// The distinct signatures of a batch, numbered in order of first appearance. Blank lines have
/// none.
class SignatureBatch {
 public:
  std::size_t size() const { return signatures_.entries().size(); }
  const Key& signature(std::size_t index) const { return signatures_.entries()[index].key; }
  std::uint64_t count(std::size_t index) const { return signatures_.entries()[index].df; }

  /// The signature's first line, as the bytes of a `ShownDocument`. They last until the next call.
  std::string_view first_line(std::size_t index);

  /// Gives each line's signature, and its name as the bytes of a `ShownDocument` with no text. It
  /// needs `SignatureScan::lists_lines`.
  void walk_lines(const std::function<void(std::size_t index, std::string_view name)>& visit);

 private:
  friend class SignatureLane;

  /// Takes a number and a payload.
  std::string_view take_document(Unpacker& in);

  Dictionary signatures_;
  Buffer<char> first_lines_;
  Buffer<std::size_t> first_line_starts_;
  Buffer<char> lines_;
  std::uint64_t first_number_ = 0;
  std::string_view file_name_;
  Buffer<char> document_;
};

struct SignatureScan {
  const SignatureRules& rules;
  Naming naming;
  bool lists_lines;
  std::function<void(SignatureBatch&)> commit;  ///< called for one batch at a time, in input order
};

void scan_signatures(Job& job, const MemoryPlan& plan, Reader& reader, const SignatureScan& scan);

}  // namespace tfidf
