#include "input/csv/table_header.hpp"

#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "support/text.hpp"

namespace tfidf {
namespace {

constexpr std::size_t rows_searched = 10;

/// A row as it reads with one of the possible delimiters.
struct HeadRow {
  std::size_t offset = 0;
  Dialect dialect;
  RowShape shape;
  std::size_t filled = 0;
  std::size_t first_cell_size = 0;
};

std::string folded_name(std::string_view name) {
  std::string folded(name);
  if (std::any_of(name.begin(), name.end(), [](char byte) { return (byte & 0x80) != 0; })) {
    folded.clear();
    icu::UnicodeString::fromUTF8(name).trim().foldCase().toUTF8String(folded);
  }
  return folded;
}

class HeaderSearch {
 public:
  HeaderSearch(std::string_view start, bool complete, const ReadPlan& plan, bool quoting)
      : start_(start), complete_(complete), plan_(plan), quoting_(quoting) {
    if (!quoting_) delimiters_ = "\t";
    if (quoting_ && plan.options.delimiter) delimiters_ = {*plan.options.delimiter};
  }

  std::optional<TableStart> run() {
    std::size_t offset = 0;
    while (offset < start_.size() && above_.size() < rows_searched) {
      if (const std::size_t size = read_separator_line(offset)) {
        offset += size;
        continue;
      }
      std::vector<HeadRow> readings;
      for (const char delimiter : delimiters_) {
        readings.push_back(read_row(offset, delimiter));
        if (!readings.back().shape.has_end && !complete_) return std::nullopt;
      }
      std::stable_sort(readings.begin(), readings.end(), [](const auto& left, const auto& right) {
        return left.shape.cells > right.shape.cells;
      });
      const HeadRow& widest = readings.front();
      if (widest.filled > 0 || widest.shape.quote_left_open) {
        if (plan_.options.no_header) return start_without_header(readings);
        for (const HeadRow& row : readings) {
          if (names_text(row)) return start_after(row);
        }
        if (widest.shape.quote_left_open) {
          return failure(widest, std::string(open_quote_message), widest.shape.inner_lines);
        }
        above_.push_back(widest);
      }
      offset += widest.shape.size;
    }
    if (above_.size() < rows_searched && !complete_) return std::nullopt;
    if (above_.empty()) return TableStart{{}, {offset, preamble_parser({})}};
    const auto likeliest = std::max_element(
        above_.begin(), above_.end(),
        [](const HeadRow& left, const HeadRow& right) { return left.filled < right.filled; });
    return lacks(*likeliest, plan_.fields[0]);
  }

 private:
  /// The size of a line such as "sep=;" at `offset`, which Excel reads and some programs write.
  std::size_t read_separator_line(std::size_t offset) {
    std::string_view rest = start_.substr(offset);
    if (!complete_ && rest.find('\n') == not_found) return 0;
    std::string_view line = take_line(rest);
    if (line.size() == 7 && line.front() == '"' && line.back() == '"') line = line.substr(1, 5);
    if (line.size() != 5 || !equal_ignoring_ascii_case(line.substr(0, 4), "sep=")) return 0;
    const auto byte = static_cast<unsigned char>(line[4]);
    if (byte == '"' || byte == '\r' || byte >= 0x7f) return 0;
    if (quoting_ && !plan_.options.delimiter) delimiters_ = {line[4]};
    return start_.size() - rest.size() - offset;
  }

  HeadRow read_row(std::size_t offset, char delimiter) const {
    HeadRow row{offset, {delimiter, quoting_}};
    row.shape =
        split_row(start_.substr(offset), row.dialect, [&](std::size_t at, const TableCell& cell) {
          if (!cell.is_blank()) ++row.filled;
          if (at == 0) row.first_cell_size = cell.text.size() + cell.tail.size();
        });
    return row;
  }

  /// Calls `visit(column, name)`. No list is kept, because a row may have millions of cells.
  template <class Visit>
  void each_name(const HeadRow& row, Visit visit) const {
    std::string name;
    split_row(start_.substr(row.offset), row.dialect,
              [&](std::size_t column, const TableCell& cell) {
                name.clear();
                cell.unquote([&](std::string_view piece) { name += piece; });
                visit(column, trim_space(name));
              });
  }

  /// The column with exactly this name, or else the first that differs only in case.
  std::optional<std::size_t> find_column(const HeadRow& row, std::string_view wanted) const {
    wanted = trim_space(wanted);
    const std::string folded = folded_name(wanted);
    std::optional<std::size_t> exact;
    std::optional<std::size_t> similar;
    each_name(row, [&](std::size_t column, std::string_view name) {
      if (!exact && name == wanted) exact = column;
      if (similar || name.size() > 4 * wanted.size() + 16) return;
      if (equal_ignoring_ascii_case(folded_name(name), folded)) similar = column;
    });
    return exact ? exact : similar;
  }

  std::optional<std::size_t> find_field(const HeadRow& row, const Field& field) const {
    if (field.name) return find_column(row, *field.name);
    for (const std::string_view name : usual_text_fields) {
      if (const auto column = find_column(row, name)) return column;
    }
    return std::nullopt;
  }

  bool names_text(const HeadRow& row) const {
    return !row.shape.quote_left_open && find_field(row, plan_.fields[0]);
  }

  TableStart start_after(const HeadRow& header) const {
    TableLayout layout{header.dialect, true, header.shape.cells};
    for (const Field& field : plan_.fields) {
      const auto column = find_field(header, field);
      if (!column) return lacks(header, field);
      layout.columns.push_back(*column);
    }
    std::optional<Remark> note;
    for (const HeadRow& row : above_) {
      if (note || row.filled < header.filled) continue;
      note = Remark{.line = line_of(row),
                    .text = fmt::format("this row looks like data, but is skipped because the "
                                        "header is on line {}; if not, use --no-header or --field",
                                        line_of(header) + 1)};
    }
    return {layout, {header.offset + header.shape.size, preamble_parser(note)}};
  }

  /// With no names to go by, the delimiter is the one that comes first in the first row.
  TableStart start_without_header(const std::vector<HeadRow>& readings) const {
    const HeadRow& row = *std::min_element(
        readings.begin(), readings.end(), [](const HeadRow& left, const HeadRow& right) {
          return std::pair(left.first_cell_size, left.dialect.delimiter != ',') <
                 std::pair(right.first_cell_size, right.dialect.delimiter != ',');
        });
    if (!plan_.fields[0].name && row.shape.cells > 1) {
      return failure(row, fmt::format("the rows have {0} cells and no header; choose the text with "
                                      "--field and a number from 1 to {0}",
                                      row.shape.cells));
    }
    std::optional<Remark> note;
    const bool in_doubt = std::any_of(readings.begin(), readings.end(), [](const HeadRow& other) {
      return other.dialect.delimiter == ',' && other.shape.cells > 1;
    });
    if (row.dialect.delimiter != ',' && in_doubt) {
      note = Remark{.line = line_of(row),
                    .text = fmt::format("cells are split at '{}' and not at commas; if that is "
                                        "wrong, use --delimiter",
                                        printable({&row.dialect.delimiter, 1}))};
    }
    return {{row.dialect, false, row.shape.cells, numbered_columns(plan_)},
            {row.offset, preamble_parser(note)}};
  }

  TableStart lacks(const HeadRow& row, const Field& field) const {
    std::vector<std::string> found;
    each_name(row, [&](std::size_t /*column*/, std::string_view name) {
      if (!name.empty()) list_field(found, name);
    });
    std::string message = missing_field_message(field, "column", found);
    if (!is_utf8(start_.substr(row.offset, row.shape.size))) {
      message += ", or name the file's encoding with --encoding";
    } else if (row.shape.cells == 1 || (!quoting_ && start_[row.offset] == '"')) {
      message += quoting_ ? ", or name the separator with --delimiter" : ", or try --format csv";
    }
    return failure(row, message);
  }

  TableStart failure(const HeadRow& row, const std::string& message,
                     std::size_t lines_on = 0) const {
    const auto parser = [message, line = line_of(row) + lines_on](std::string_view /*bytes*/,
                                                                  Emitter& emitter) {
      emitter.next_lines(line);
      throw Error(message);
    };
    return {{}, {0, parser}};
  }

  static BatchParser preamble_parser(const std::optional<Remark>& note) {
    return [note](std::string_view bytes, Emitter& emitter) {
      if (note) emitter.remark(note->kind, note->text, note->line);
      if (!is_utf8(bytes)) emitter.mend(bytes, ' ');
      emitter.next_lines(count_line_feeds(bytes));
    };
  }

  std::uint32_t line_of(const HeadRow& row) const {
    return count_line_feeds(start_.substr(0, row.offset));
  }

  std::string_view start_;
  bool complete_;
  const ReadPlan& plan_;
  bool quoting_;
  std::string delimiters_ = ",;\t";
  std::vector<HeadRow> above_;  ///< the rows so far that are neither empty nor the header
};

}  // namespace

std::optional<TableStart> find_table_start(std::string_view start, bool complete,
                                           const ReadPlan& plan, bool quoting) {
  return HeaderSearch(start, complete, plan, quoting).run();
}

std::vector<std::size_t> numbered_columns(const ReadPlan& plan) {
  std::vector<std::size_t> columns;
  for (const Field& field : plan.fields) {
    const std::string name = field.name.value_or("1");
    std::size_t number = 0;
    const char* end = name.data() + name.size();
    if (std::from_chars(name.data(), end, number).ptr != end || number == 0) {
      fail<UsageError>("{} '{}': with --no-header, fields are named 1, 2, 3 and so on",
                       field.option, printable(name));
    }
    columns.push_back(number - 1);
  }
  return columns;
}

}  // namespace tfidf
