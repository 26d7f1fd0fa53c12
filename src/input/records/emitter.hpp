#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "input/bytes/search.hpp"
#include "input/read_plan.hpp"
#include "input/records/report.hpp"
#include "support/storage/buffer.hpp"
#include "support/text.hpp"

namespace tfidf {

/// Room for the strings of one record that cannot be views of the input.
struct RecordScratch {
  Buffer<char> mended;
  Buffer<char> values;
};

/// What a parser gives its documents and its complaints to. A parser fails by throwing an `Error`
/// without a place, which then gets that of the current line.
class Emitter {
 public:
  /// Stands in for an invalid byte until fields are extracted: a space would make a text of only
  /// invalid bytes blank.
  static constexpr char mark = '\x7f';

  Emitter(const ReadPlan& plan, std::string_view encoding, RecordSink& sink, RecordScratch& scratch,
          ParseReport& report)
      : plan_(plan), encoding_(encoding), sink_(sink), scratch_(scratch), report_(report) {}

  const ReadPlan& plan() const { return plan_; }
  Buffer<char>& values() { return scratch_.values; }

  void next_lines(std::size_t count = 1) { report_.lines += count; }
  void skip_numbers(std::size_t count) { report_.numbers += count; }

  /// For a batch of several files: places are in this one from now on, and `add_text` gives its id.
  void enter_file(std::string_view name, std::string_view encoding);

  /// Gives a document the next number and the current line.
  void add(Record& record) {
    record.number = report_.numbers++;
    record.line = report_.lines;
    sink_.add(record);
  }

  /// Adds a text that may be invalid, unless it is known to be `valid`.
  void add_text(std::string_view text, bool valid) {
    plain_.blank = is_blank_text(text);
    plain_.text = valid || is_utf8(text) ? text : mend(text, ' ');
    add(plain_);
  }

  /// Adds the blank document that stands for a broken record.
  void add_broken(std::string_view cause);

  /// Reports the invalid bytes of a record, and returns a padded copy with `filler` for them.
  std::string_view mend(std::string_view record, char filler);

  /// Counts damage `lines_on` from the current line. Under --strict it fails.
  void damage(Damage kind, std::string_view cause, std::size_t lines_on = 0);
  void remark(Remark::Kind kind, std::string_view text, std::size_t lines_on = 0);

  /// Starts to keep track of which of the plan's fields occur. Call it once there is a record.
  void expect_fields();
  void saw_field(std::size_t index) {
    if (fields_unseen_ == 0 || report_.fields_seen[index]) return;
    report_.fields_seen[index] = true;
    --fields_unseen_;
  }

  /// Whether the names that records do have may yet be needed for a message.
  bool wants_field_names() const {
    return fields_unseen_ > 0 && report_.fields_found.size() < most_fields_listed;
  }
  void found_field(std::string_view name);

  /// Keeps the exception in flight for `Reader::settle`.
  void keep_exception();

 private:
  const ReadPlan& plan_;
  std::string_view encoding_;
  std::string file_;
  Record plain_;
  RecordSink& sink_;
  RecordScratch& scratch_;
  ParseReport& report_;
  std::size_t fields_unseen_ = 0;
  std::size_t damage_count_ = 0;
};

/// Parses one batch, whose bytes are padded. It shares nothing mutable with any other.
using BatchParser = std::function<void(std::string_view bytes, Emitter& emitter)>;

/// Adds a name to a list of distinct ones, unless the list is full.
void list_field(std::vector<std::string>& found, std::string_view name);

}  // namespace tfidf
