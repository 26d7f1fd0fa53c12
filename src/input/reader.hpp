// Turns bytes into records. This is the only header of input/ that other folders include.
//
// Each batch of input goes through three steps. `Reader::cut` finds where it ends.
// `RawBatch::parse` turns it into records, on any thread. `Reader::settle` numbers it and reports
// its warnings and errors in input order, so that neither numbers nor messages depend on timing.
//
// A "padded" string is followed by `padding` readable bytes, so vector code may read past its end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/document_source.hpp"
#include "support/error.hpp"

namespace tfidf {

/// A field to read from each record besides its text and its id. All else that a record carries is
/// such a field, so a job pays only for what it asks for.
struct FieldRequest {
  std::string_view option;  ///< the option that named it, such as "--label", for messages
  std::string name;

  /// If there are any, the field is the first of `name` and these that a record has, and input with
  /// no fields simply lacks it.
  std::vector<std::string> fallbacks;

  bool some_files_may_lack = false;  ///< otherwise every table must have the column
  bool optional = false;             ///< whether it is no failure if no record has it
};

/// One document. All its strings are valid UTF-8, and live until the sink returns.
struct Record {
  std::string_view text;  ///< padded
  bool blank = false;
  std::uint32_t number = 0;  ///< to be added to `InputPlace::first_number`
  std::uint32_t line = 0;    ///< where it starts, to be added to `InputPlace::first_line`
  std::optional<std::string_view> id;

  /// The padded value of each `FieldRequest`, or nothing where the record lacks it. A broken record
  /// has an empty span.
  std::span<const std::optional<std::string_view>> fields;

  std::optional<std::string_view> field(std::size_t index) const {
    return index < fields.size() ? fields[index] : std::nullopt;
  }
};

class RecordSink {
 public:
  /// An `Error` thrown here ends the batch. `Reader::settle` rethrows it with the record's file and
  /// line.
  virtual void add(const Record& record) = 0;

  /// A sink may take short lines many at a time, each as a record with no id and no fields. They
  /// are valid UTF-8 and padded, and each ends with a line feed. `first` has the first one's
  /// number and line. It leaves `added` at 0 to get them one by one. Otherwise it counts them
  /// there, even if it throws, so that the error names the right line.
  virtual void add_lines(std::string_view /*lines*/, const Record& /*first*/,
                         std::uint32_t& /*added*/) {}

 protected:
  ~RecordSink() = default;
};

/// A batch of whole records that have not been parsed yet. It can be reused for the next batch.
class RawBatch {
 public:
  RawBatch();
  ~RawBatch();

  /// The size of its text in bytes, including text that `parse` has yet to read from the file.
  std::size_t size() const;

  /// Passes each document to the sink, including blank ones. Errors are kept for `Reader::settle`.
  /// Different batches may be parsed concurrently.
  void parse(RecordSink& sink);

 private:
  friend class Reader;
  struct State;
  std::unique_ptr<State> state_;
};

/// Where a batch lies in the input.
struct InputPlace {
  std::uint64_t first_number = 0;  ///< counts on across files, from --first-id
  std::uint64_t first_line = 0;    ///< within its file, from 1
  std::string_view file_name;      ///< as messages call it; valid until the batch is cut again
  bool is_list = false;            ///< see `MemoryTable::list_name`
  std::size_t source = 0;          ///< the index of its source

  /// For a message, such as `app.log:12`. `line` is added to `first_line`.
  std::string name_of_line(std::uint64_t line) const;
};

struct ReadLimits {
  std::size_t batch_bytes = 0;   ///< exceeded only by a batch that holds a larger record
  std::size_t record_bytes = 0;  ///< a larger record is refused, naming --memory
  std::size_t ahead_bytes = 0;   ///< the total that may be decompressed ahead of `cut`
  unsigned threads = 1;          ///< how many may decompress at once
};

/// Whether the caller matches documents to the input's rows by position, as with a matrix and its
/// labels. Rows of a table that are skipped for being empty are then worth a note.
enum class RowMatching { by_id, by_position };

/// What reading may need extra memory for, as far as the options and the files' names tell.
struct InputNeeds {
  bool json = false;    ///< parsing a record takes several times its size
  bool blocks = false;  ///< each thread that decodes xz or bzip2 holds a block of it
};

InputNeeds input_needs(const DocumentSources& sources);

/// Whether an analysis that shows documents names them `FILE:LINE`. It does where the source allows
/// that, and has several paths or one that is named like an archive.
bool names_file_and_line(const DocumentSource& source);

enum class Cut { ready, idle, end };

/// Reads its sources one after another, as one input. A field other than the text has to occur in
/// only one of them. `cut` and `settle` may run at the same time, but each on one thread at a time.
class Reader {
 public:
  /// Reads nothing yet. Throws `UsageError` for options that do not suit the format, and `Error`
  /// for a path that cannot be read.
  Reader(DocumentSources sources, std::span<const FieldRequest> fields, const ReadLimits& limits,
         const Warn& warn, RowMatching matching = RowMatching::by_id);
  ~Reader();

  /// Makes `cut` and `finish` take the input to end with this source, until the next such call.
  void stop_after(std::size_t source);

  /// Fills the batch. It waits at most 20 ms for slow input, and then returns the whole records
  /// that have arrived, or `idle` if there are none. A read error is stored in the batch, so that
  /// `settle` throws it after the records that came before it.
  Cut cut(RawBatch& batch);

  /// Call it for each parsed batch, in the order they were cut. It warns of damaged records, and
  /// throws the batch's error if there is one.
  InputPlace settle(RawBatch& batch);

  /// What `settle` is about to return. It places the records before an error, when that throws.
  InputPlace next_place(const RawBatch& batch) const;

  /// Call it after the last batch. It reports the totals of damaged records, and throws `Error` if
  /// a field that was asked for occurred in no record.
  void finish();

  /// The documents of the first source so far, with those that --where left out.
  std::uint64_t first_source_size() const;

  /// Bytes taken from the sources so far, before decompression. Thread-safe.
  std::uint64_t bytes_read() const;

  /// What `bytes_read` will come to, if that is known.
  std::optional<std::uint64_t> total_bytes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tfidf
