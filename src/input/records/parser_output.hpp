#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "input/bytes/search.hpp"
#include "input/read_plan.hpp"
#include "input/record_times.hpp"
#include "input/records/report.hpp"
#include "input/where/record_filter.hpp"
#include "support/size.hpp"
#include "support/storage/buffer.hpp"
#include "support/text.hpp"

namespace tfidf {

/// A NUL is valid UTF-8, but in a file of text it is damage, most often a sign of UTF-16.
inline bool is_valid_text(std::string_view text) {
  return is_utf8(text) && text.find('\0') == not_found;
}

/// Storage for those strings of a record that cannot be views of the input.
struct RecordScratch {
  Buffer<char> repaired;
  Buffer<char> values;
  Buffer<char> unescaped;
  Buffer<char> stripped;
};

/// Receives the documents and warnings of one batch from its parser, and tracks the current line. A
/// parser fails by throwing an `Error`, to which the file and line are added later.
class ParserOutput {
 public:
  /// Replaces invalid bytes until the fields have been extracted, and then becomes a space. With a
  /// space from the start, a text of only invalid bytes would count as blank.
  static constexpr char invalid_marker = '\x7f';

  /// So many bytes of lines stay in the L1 cache while they are validated and then tokenized.
  static constexpr std::size_t piece_bytes = 8 * kibibyte;

  ParserOutput(const ReadPlan& plan, std::string_view encoding, RecordSink& sink,
               RecordScratch& scratch, ParseReport& report);

  const ReadPlan& plan() const { return plan_; }
  Buffer<char>& values() { return scratch_.values; }
  RecordCounts& counts() { return report_.records; }

  /// See `RecordFilter::compare_levels`.
  void compare_levels() { filter_.compare_levels(); }

  void next_lines(std::size_t count = 1) { report_.lines += count; }

  /// Leaves document numbers unused, so that a multi-line record is numbered by its first line.
  void skip_numbers(std::size_t count) { report_.numbers += count; }

  /// Starts the next file in a batch of several. Messages name this file from now on, and
  /// `add_text` uses its name as the document's id.
  void enter_file(std::string_view name, std::string_view encoding);

  /// Gives the bytes that the documents which follow came from, with their line end.
  void begin_record(std::string_view bytes) { original_ = bytes; }

  /// For a trial parse of bytes that will be parsed again.
  void copy_no_records() { copies_records_ = false; }

  /// As `take_line`, for a line that is a record.
  std::string_view take_record_line(std::string_view& bytes) {
    const char* const start = bytes.data();
    const std::string_view line = take_line(bytes);
    begin_record({start, bytes.data()});
    return line;
  }

  /// As `begin_record`, for a record that is copied as a line although it was none.
  void begin_record_as_line(std::string_view text) {
    if (copies_records_) begin_record(made_line_.assign(text) += '\n');
  }

  /// Says that the record which was begun holds no document. So it passes no test either.
  void skip_record() {
    if (copies_records_ && plan_.tests.empty() && !plan_.time_range)
      plan_.originals->on_filler(original_);
  }

  /// Numbers the record and cleans its text. It is then passed to the sink, unless it fails
  /// --where, which the result tells. `tested` holds its values, by their index in the plan.
  bool add(Record& record, std::span<const TestedValue> tested = {}) {
    record.number = report_.numbers++;
    record.line = report_.lines;
    if (refines_ && !refine(record, tested, /*broken=*/false)) return false;
    give(record);
    return true;
  }

  /// Adds a document that has no fields. Its UTF-8 is checked and repaired unless it is `valid`.
  void add_text(std::string_view text, bool valid) {
    if (needed_field_ != nullptr) refuse_plain_text();
    plain_.blank = is_blank_text(text);
    plain_.text = valid || is_valid_text(text) ? text : repair_text(text, ' ');
    add(plain_);
  }

  /// Offers valid, whole lines as one document each, and moves past them. Returns false if they
  /// must be added one by one.
  bool try_to_add_lines(std::string_view lines);

  /// Adds the blank document that stands for a broken record.
  void add_broken(std::string_view cause, std::span<const TestedValue> tested = {});

  /// Reports the invalid bytes of a record, and returns a padded copy with `filler` for them.
  std::string_view repair_utf8(std::string_view record, char filler);

  /// The same, but it also reports NULs. They stay, since the usual tokenizers end a word there.
  std::string_view repair_text(std::string_view record, char filler);

  /// Reports a damaged record `line_offset` lines below the current line. Under --strict it throws.
  void damage(Damage kind, std::string_view cause, std::size_t line_offset = 0);
  void add_diagnostic(Diagnostic::Kind kind, std::string_view text, std::size_t line_offset = 0);

  /// Starts to keep track of which of the plan's fields occur. Call it once there is a record.
  void expect_fields();
  void saw_field(std::size_t index) {
    if (fields_unseen_ == 0 || report_.fields_seen[index]) return;
    report_.fields_seen[index] = true;
    --fields_unseen_;
  }

  /// Whether the parser should pass the field names that it sees to `found_field`. They are listed
  /// in the error message if one of the plan's fields never occurs.
  bool wants_field_names() const {
    return fields_unseen_ > 0 && report_.fields_found.size() < most_fields_listed;
  }
  void found_field(std::string_view name);
  void found_unusable_text(std::string_view name) { report_.unusable_text = name; }

  /// Stores the exception that is being handled, for `Reader::settle` to throw.
  void keep_exception();

 private:
  void give(Record& record) {
    if (copies_records_) plan_.originals->on_record(record.number, original_);
    if (hides_ids_) record.id.reset();
    sink_.add(record);
  }
  bool refine(Record& record, std::span<const TestedValue> tested, bool broken);
  bool is_in_time_range(const Record& record, std::span<const TestedValue> tested);
  void clean_text(Record& record);
  [[noreturn]] void refuse_plain_text() const;

  const ReadPlan& plan_;
  std::string_view encoding_;
  std::string file_;
  Record plain_;
  RecordSink& sink_;
  RecordScratch& scratch_;
  ParseReport& report_;
  const Field* needed_field_;
  bool refines_;
  bool copies_records_ = plan_.copies_records();
  bool hides_ids_ = plan_.originals && plan_.originals->hides_ids;
  std::string_view original_;
  std::string made_line_;
  RecordFilter filter_;
  std::optional<RecordTimes> times_;  ///< only under --since or --until
  std::size_t fields_unseen_ = 0;
  std::size_t damage_count_ = 0;
  std::optional<std::uint32_t> last_damaged_;  ///< the number of that record
};

/// Parses one batch, whose bytes are padded. Parsers run concurrently, so they must not share
/// mutable state.
using BatchParser = std::function<void(std::string_view bytes, ParserOutput& output)>;

/// Adds a name to a list of distinct ones, unless the list is full.
void list_field(std::vector<std::string>& found, std::string_view name);

}  // namespace tfidf
