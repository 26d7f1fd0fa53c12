// Reads a `MemoryTable`. A batch holds its rows as length-prefixed strings, one for each column.
#include <time.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "input/bytes/search.hpp"
#include "input/logs/logs.hpp"
#include "input/records/cutter.hpp"
#include "input/records/field_values.hpp"
#include "input/records/packed_strings.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

/// For each field of the plan, the column that holds it.
using FieldColumns = std::vector<std::optional<std::size_t>>;

FieldColumns find_columns(const ReadPlan& plan, const std::vector<std::string>& names) {
  FieldColumns columns;
  for (const Field& field : plan.fields) {
    std::optional<std::size_t>& column = columns.emplace_back();
    const std::vector<std::string_view> wanted = field.names();
    // The usual names match in any letter case, as they do in a file's header.
    const auto matches = [&](std::string_view name, std::string_view sought) {
      return field.alternatives.empty() ? name == sought : equal_ignoring_ascii_case(name, sought);
    };
    const auto found = std::ranges::find_first_of(wanted, names, matches);
    if (!field.name) {
      column = 0;
    } else if (found != wanted.end()) {
      const auto is_found = [&](std::string_view name) { return matches(name, *found); };
      column = std::ranges::find_if(names, is_found) - names.begin();
    } else if (field.alternatives.empty() && !field.optional &&
               (plan.one_file || !field.some_files_may_lack)) {
      throw UsageError(missing_field_message(field, "column", names));
    }
  }
  return columns;
}

/// A field that this table lacks may be in another source, so the reader checks that at the end.
void report_fields(const ReadPlan& plan, const FieldColumns& columns,
                   const std::vector<std::string>& names, ParserOutput& output) {
  output.expect_fields();
  for (std::size_t field = 0; field < columns.size(); ++field) {
    if (columns[field] || !plan.fields[field].alternatives.empty()) output.saw_field(field);
  }
  for (const std::string& name : names) {
    if (output.wants_field_names()) output.found_field(name);
  }
}

constexpr std::string_view invalid_document = "invalid UTF-8; convert the document first";

void add_texts_singly(std::string_view bytes, bool are_valid, ParserOutput& output) {
  // Messages count each document as one line, however many lines it has.
  for (; !bytes.empty(); output.next_lines()) {
    Record record{.text = unpack_string(bytes)};
    record.blank = is_blank_text(record.text);
    if (!are_valid && !is_utf8(record.text)) {
      output.damage(Damage::invalid_bytes, invalid_document);
      Buffer<char>& copy = output.values();
      copy.clear();
      copy.append(record.text);
      replace_invalid({copy.data(), copy.size()}, ' ');
      record.text = copy.view();
    }
    output.add(record);
  }
}

/// Writes the first texts as lines, until one has a line break of its own or they fill a piece.
/// Returns the bytes that follow them.
std::string_view gather_lines(std::string_view bytes, Buffer<char>& lines) {
  lines.clear();
  for (std::string_view rest = bytes; !rest.empty(); bytes = rest) {
    const std::string_view text = unpack_string(rest);
    if (lines.size() + text.size() >= ParserOutput::piece_bytes) break;
    if (find_any(text, 0, '\n', '\r') < text.size()) break;
    lines.append(text);
    lines.push_back('\n');
  }
  return bytes;
}

/// A table of only texts is read like plain lines, whose records have no fields. Short ones are
/// validated and analysed many at a time.
void parse_texts(std::string_view bytes, ParserOutput& output) {
  Buffer<char>& lines = output.values();
  for (std::string_view rest; !bytes.empty(); bytes = rest) {
    rest = gather_lines(bytes, lines);
    if (lines.empty()) unpack_string(rest);
    const bool are_valid = !lines.empty() && is_utf8(lines.view());
    if (are_valid && output.try_to_add_lines(lines.view())) continue;
    add_texts_singly(bytes.substr(0, bytes.size() - rest.size()), are_valid, output);
  }
}

void parse_rows(std::string_view bytes, std::size_t width, const FieldColumns& columns,
                ParserOutput& output) {
  FieldValues values(output);
  std::vector<std::string_view> row(width);
  for (; !bytes.empty(); output.next_lines()) {
    for (std::string_view& cell : row) cell = unpack_string(bytes);
    values.clear();
    bool is_valid = true;
    for (std::size_t field = 0; field < columns.size(); ++field) {
      if (!columns[field]) continue;
      const std::string_view cell = row[*columns[field]];
      values.set(field, cell);
      if (is_utf8(cell)) continue;
      is_valid = false;
      values.start(field);
      values.append(field, cell);
      replace_invalid(values.built(field), ParserOutput::invalid_marker);
    }
    if (!is_valid) output.damage(Damage::invalid_bytes, invalid_document);
    values.emit(!is_valid);
  }
}

/// As `has_passed`, but up to one tick of the kernel late. Reading the exact time after each short
/// document would take as long as packing it.
bool has_clearly_passed(Deadline deadline) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec) >=
         deadline.time_since_epoch();
}

class TableCutter final : public Cutter {
 public:
  TableCutter(const ReadPlan& plan, MemoryTable table, ByteCounter& counter)
      : limits_(plan.limits), table_(std::move(table)), counter_(counter) {
    if (plan.options.format == Format::log) {
      parser_ = log_rows_parser(plan, table_);
      return;
    }
    std::vector<std::string> names;
    names.reserve(table_.columns.size());
    for (const MemoryTable::Column& column : table_.columns) names.push_back(column.name);
    parser_ = [&plan, columns = find_columns(plan, names), names](std::string_view bytes,
                                                                  ParserOutput& output) {
      report_fields(plan, columns, names, output);
      parse_rows(bytes, names.size(), columns, output);
    };
    if (table_.columns.size() == 1 && plan.needed_field() == nullptr) parser_ = parse_texts;
  }

  Cut cut(BatchContents& contents, Deadline deadline) override {
    contents.parser = parser_;
    contents.is_list = !table_.list_name.empty();
    contents.name = contents.is_list ? table_.list_name : unnamed_input;
    std::uint64_t taken = 0;
    while (!row_.empty() || take_row()) {
      const std::size_t packed_bytes = row_bytes_ + row_.size() * sizeof(PackedSize);
      if (!has_room(contents, packed_bytes, limits_)) break;
      ++rows_;
      if (row_bytes_ > limits_.record_bytes) {
        const InputPlace place{.file_name = contents.name, .is_list = contents.is_list};
        fail("{}: {}", place.name_of_line(rows_), too_large_message("the document", limits_));
      }
      for (const std::string_view cell : row_) pack_string(contents.bytes, cell);
      taken += row_bytes_;
      row_.clear();
      if (has_clearly_passed(deadline)) break;
    }
    counter_ += taken;
    return contents.bytes.empty() ? Cut::end : Cut::ready;
  }

 private:
  bool take_row() {
    if (ended_) return false;
    row_bytes_ = 0;
    for (const MemoryTable::Column& column : table_.columns) {
      const std::optional<std::string_view> cell = column.next();
      if (&column == table_.columns.data()) ended_ = !cell;
      if (cell.has_value() == ended_) {
        fail<UsageError>("there are {} {} than documents; give one for each",
                         ended_ ? "more" : "fewer", column.name);
      }
      if (cell) row_bytes_ += row_.emplace_back(*cell).size();
    }
    return !ended_;
  }

  ReadLimits limits_;
  MemoryTable table_;
  ByteCounter& counter_;
  BatchParser parser_;
  std::vector<std::string_view> row_;  ///< it waits here if it did not fit the last batch
  std::size_t row_bytes_ = 0;
  std::uint64_t rows_ = 0;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<Cutter> table_cutter(const ReadPlan& plan, MemoryTable table,
                                     ByteCounter& counter) {
  return std::make_unique<TableCutter>(plan, std::move(table), counter);
}

}  // namespace tfidf
