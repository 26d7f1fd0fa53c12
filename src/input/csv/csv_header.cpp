#include "input/csv/csv_header.hpp"

#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "support/text.hpp"

namespace tfidf {
namespace {

constexpr std::size_t rows_searched = 10;

/// A row that may be the header, as split by one of the possible delimiters.
struct CandidateRow {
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

  std::optional<CsvStart> run() {
    std::size_t offset = 0;
    while (offset < start_.size() && above_.size() < rows_searched) {
      if (const std::size_t size = read_separator_line(offset)) {
        offset += size;
        continue;
      }
      std::vector<CandidateRow> readings;
      for (const char delimiter : delimiters_) {
        readings.push_back(read_row(offset, delimiter));
        if (!readings.back().shape.has_end && !complete_) return std::nullopt;
      }
      std::stable_sort(readings.begin(), readings.end(), [](const auto& left, const auto& right) {
        return left.shape.cells > right.shape.cells;
      });
      const CandidateRow& widest = readings.front();
      if (widest.filled > 0 || widest.shape.quote_left_open) {
        if (plan_.options.no_header) return start_without_header(readings);
        for (const CandidateRow& row : readings) {
          if (has_text_column(row)) return start_after(row);
        }
        if (widest.shape.quote_left_open) {
          return failure(widest, std::string(open_quote_message), widest.shape.inner_lines);
        }
        above_.push_back(widest);
      }
      offset += widest.shape.size;
    }
    if (above_.size() < rows_searched && !complete_) return std::nullopt;
    if (above_.empty()) return CsvStart{{}, {offset, preamble_parser({})}};
    const auto likeliest = std::max_element(
        above_.begin(), above_.end(), [](const CandidateRow& left, const CandidateRow& right) {
          return left.filled < right.filled;
        });
    return missing_column(*likeliest, plan_.fields[0]);
  }

 private:
  /// If the line at `offset` is Excel's "sep=;" declaration, adopts its delimiter and returns its
  /// size. Otherwise returns 0.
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

  CandidateRow read_row(std::size_t offset, char delimiter) const {
    CandidateRow row{offset, {delimiter, quoting_}};
    row.shape =
        split_row(start_.substr(offset), row.dialect, [&](std::size_t at, const CsvCell& cell) {
          if (!cell.is_blank()) ++row.filled;
          if (at == 0) row.first_cell_size = cell.text.size() + cell.tail.size();
        });
    return row;
  }

  /// Calls `visit(column, name)`. No list is kept, because a row may have millions of cells.
  template <class Visit>
  void each_name(const CandidateRow& row, Visit visit) const {
    std::string name;
    split_row(start_.substr(row.offset), row.dialect, [&](std::size_t column, const CsvCell& cell) {
      name.clear();
      cell.unquote([&](std::string_view part) { name += part; });
      visit(column, trim_space(name));
    });
  }

  /// The column with exactly this name, or else the first that differs only in case.
  std::optional<std::size_t> find_column(const CandidateRow& row, std::string_view wanted) const {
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

  std::optional<std::size_t> find_field(const CandidateRow& row, const Field& field) const {
    if (field.name) return find_column(row, *field.name);
    for (const std::string_view name : usual_text_fields) {
      if (const auto column = find_column(row, name)) return column;
    }
    return std::nullopt;
  }

  bool has_text_column(const CandidateRow& row) const {
    return !row.shape.quote_left_open && find_field(row, plan_.fields[0]);
  }

  CsvStart start_after(const CandidateRow& header) const {
    CsvLayout layout{header.dialect, true, header.shape.cells};
    for (const Field& field : plan_.fields) {
      const auto column = find_field(header, field);
      if (!column) return missing_column(header, field);
      layout.columns.push_back(*column);
    }
    std::optional<Diagnostic> note;
    for (const CandidateRow& row : above_) {
      if (note || row.filled < header.filled) continue;
      note =
          Diagnostic{.line = line_of(row),
                     .text = fmt::format("this row looks like data, but is skipped because the "
                                         "header is on line {}; if not, use --no-header or --field",
                                         line_of(header) + 1)};
    }
    return {layout, {header.offset + header.shape.size, preamble_parser(note)}};
  }

  /// Without a header, the delimiter is taken to be the candidate that occurs first in the first
  /// row.
  CsvStart start_without_header(const std::vector<CandidateRow>& readings) const {
    const CandidateRow& row = *std::min_element(
        readings.begin(), readings.end(), [](const CandidateRow& left, const CandidateRow& right) {
          return std::pair(left.first_cell_size, left.dialect.delimiter != ',') <
                 std::pair(right.first_cell_size, right.dialect.delimiter != ',');
        });
    if (!plan_.fields[0].name && row.shape.cells > 1) {
      return failure(row, fmt::format("the rows have {0} cells and no header; choose the text with "
                                      "--field and a number from 1 to {0}",
                                      row.shape.cells));
    }
    std::optional<Diagnostic> note;
    const bool in_doubt =
        std::any_of(readings.begin(), readings.end(), [](const CandidateRow& other) {
          return other.dialect.delimiter == ',' && other.shape.cells > 1;
        });
    if (row.dialect.delimiter != ',' && in_doubt) {
      note = Diagnostic{.line = line_of(row),
                        .text = fmt::format("cells are split at '{}' and not at commas; if that is "
                                            "wrong, use --delimiter",
                                            printable({&row.dialect.delimiter, 1}))};
    }
    return {{row.dialect, false, row.shape.cells, numbered_columns(plan_)},
            {row.offset, preamble_parser(note)}};
  }

  CsvStart missing_column(const CandidateRow& row, const Field& field) const {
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

  CsvStart failure(const CandidateRow& row, const std::string& message,
                   std::size_t line_offset = 0) const {
    const auto parser = [message, line = line_of(row) + line_offset](std::string_view /*bytes*/,
                                                                     ParserOutput& output) {
      output.next_lines(line);
      throw Error(message);
    };
    return {{}, {0, parser}};
  }

  static BatchParser preamble_parser(const std::optional<Diagnostic>& note) {
    return [note](std::string_view bytes, ParserOutput& output) {
      if (note) output.add_diagnostic(note->kind, note->text, note->line);
      if (!is_utf8(bytes)) output.repair_utf8(bytes, ' ');
      output.next_lines(count_line_feeds(bytes));
    };
  }

  std::uint32_t line_of(const CandidateRow& row) const {
    return count_line_feeds(start_.substr(0, row.offset));
  }

  std::string_view start_;
  bool complete_;
  const ReadPlan& plan_;
  bool quoting_;
  std::string delimiters_ = ",;\t";
  std::vector<CandidateRow> above_;  ///< the non-empty rows before the header
};

}  // namespace

std::optional<CsvStart> find_csv_start(std::string_view start, bool complete, const ReadPlan& plan,
                                       bool quoting) {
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
