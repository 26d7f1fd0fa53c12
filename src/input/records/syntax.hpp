// What a format knows about one file: how it starts, where it may be cut and how it is parsed.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/records/cutter.hpp"
#include "input/records/parser_output.hpp"

namespace tfidf {

/// The bytes before the first record, such as a CSV header. The parser, if set, counts their lines
/// and reports any warning or error about them.
struct Preamble {
  std::size_t size = 0;
  BatchParser parser;
  std::vector<std::string> columns{};  ///< as in `FileHead`, if the plan has `originals`
};

/// How much of the file `Syntax::read_preamble` is given: what has arrived so far, as much as the
/// record size limit allows, or all of it.
enum class Coverage { partial, at_limit, whole_file };

/// One is made for each file, and is called by one thread at a time. All bytes passed to it are
/// padded.
class Syntax {
 public:
  virtual ~Syntax() = default;

  /// Examines the start of the file, and returns nothing if it needs more bytes. The result must
  /// not depend on how many surplus bytes it was given, because that varies with timing.
  virtual std::optional<Preamble> read_preamble(std::string_view start, Coverage coverage) = 0;

  /// Returns the length of the whole records at the front of `bytes`, which start where the
  /// previous batch ended.
  virtual std::size_t whole_records(std::string_view bytes) { return whole_lines(bytes); }

  /// Whether a batch can be cut by looking only at its last bytes. If so, `last_record_end` and
  /// `make_piece_cutter` must work, and `make_parser` must not need its bytes. Batches are then
  /// read from the file in parallel, and each is parsed in several pieces.
  virtual bool cuts_by_tail() const = 0;

  /// Returns the offset past the last record that ends in `tail`, whatever bytes come before it.
  /// Returns 0 if there is none, or if those bytes would matter.
  virtual std::size_t last_record_end(std::string_view tail) const { return whole_lines(tail); }

  /// Returns a form of `whole_records` that any thread may call, even after this object is gone.
  virtual PieceCutter make_piece_cutter() const { return whole_lines; }

  /// Whether a record is whole at any line end, and waits only because the next line might continue
  /// it. A followed source that falls silent then ends the record.
  virtual bool ends_records_at_silence() const { return false; }

  /// Returns the parser for the next batch. `bytes` are the records that `whole_records` last
  /// measured or, if `last` is set, the rest of the file.
  virtual BatchParser make_parser(std::string_view bytes, bool last) = 0;

  /// Names the unfinished record at the front of `bytes`, for the message that it is too large.
  virtual std::string_view describe_record(std::string_view /*bytes*/) const { return "the line"; }
};

}  // namespace tfidf
