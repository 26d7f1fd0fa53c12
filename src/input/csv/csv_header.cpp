#include "input/csv/csv_header.hpp"

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "input/content/prose.hpp"
#include "input/content/table_shape.hpp"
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

/// The index of the column that a name such as "6" stands for.
std::optional<std::size_t> column_numbered(std::string_view name) {
  std::size_t number = 0;
  const char* end = name.data() + name.size();
  if (std::from_chars(name.data(), end, number).ptr != end || number == 0) return std::nullopt;
  return number - 1;
}

/// Names that look alike compare equal, whatever their case, accent form or invisible characters.
std::string folded_name(std::string_view name) {
  std::string folded(name);
  if (std::any_of(name.begin(), name.end(), [](char byte) { return (byte & 0x80) != 0; })) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
    if (folding == nullptr) fail("ICU cannot fold case: {}", u_errorName(status));
    folded.clear();
    folding->normalize(icu::UnicodeString::fromUTF8(name), status).trim().toUTF8String(folded);
  }
  return folded;
}

class HeaderSearch {
 public:
  HeaderSearch(std::string_view start, Coverage coverage, const ReadPlan& plan, bool quoting)
      : start_(start),
        coverage_(coverage),
        complete_(coverage == Coverage::whole_file),
        plan_(plan),
        quoting_(quoting) {
    if (!quoting_) delimiters_ = "\t";
    if (quoting_ && plan.options.delimiter) delimiters_.assign(1, *plan.options.delimiter);
    if (const auto& name = plan.fields[0].name) text_number_ = column_numbered(*name);
  }

  std::optional<CsvStart> run() {
    std::size_t offset = 0;
    while (offset < start_.size() && above_.size() < rows_searched) {
      if (const std::size_t size = read_separator_line(offset)) {
        offset += size;
        continue;
      }
      const std::vector<CandidateRow> readings = readings_of(offset);
      if (readings.empty()) return std::nullopt;
      const CandidateRow& widest = readings.front();
      if (widest.filled > 0 || widest.shape.quote_left_open) {
        if (plan_.options.no_header) return start_without_header(readings);
        for (const CandidateRow& row : readings) {
          // With --field 3, a cell "3" below the first row is more likely data than a column's
          // name. It counts as a name only if the row has no third column.
          const bool may_name = !text_number_ || above_.empty() || *text_number_ >= row.shape.cells;
          if (may_name && has_text_column(row)) return start_after(row);
        }
        if (widest.shape.quote_left_open) {
          return failure(widest, std::string(open_quote_message), widest.shape.inner_lines);
        }
        if (text_number_ && above_.empty() && widest.filled > std::max(*text_number_, 1UL)) {
          return start_after(widest);
        }
        above_.push_back(widest);
      }
      offset += widest.shape.size;
    }
    if (above_.size() < rows_searched && !complete_) return std::nullopt;
    if (above_.empty()) return CsvStart{{}, {offset, preamble_parser({})}};
    const CandidateRow header = likeliest_header();
    if (!plan_.fields[0].name) return start_with_prose(header);
    return text_number_ ? start_after(header) : missing_column(header, plan_.fields[0]);
  }

 private:
  /// Splits a row by each possible delimiter, widest first. Returns none if it needs more bytes.
  std::vector<CandidateRow> readings_of(std::size_t offset) const {
    std::vector<CandidateRow> readings;
    const char escape = plan_.options.escape_char.value_or('"');
    const auto is_split = [](const CandidateRow& row) { return row.shape.cells > 1; };
    for (const char delimiter : delimiters_) {
      // Bars are common in text, so they count only in a header that nothing else splits.
      if (delimiter == '|' && !readings.empty() &&
          (plan_.options.no_header || std::ranges::any_of(readings, is_split))) {
        continue;
      }
      readings.push_back(read_row(offset, {delimiter, quoting_, escape}));
      if (!readings.back().shape.has_end && !complete_) return {};
    }
    if (!quoting_ && !plan_.options.no_header) {
      // R and some spreadsheets quote the cells of TSV, which shows in the names of the header.
      const CandidateRow quoted = read_row(offset, {'\t', true});
      if (quoted.shape.size == readings[0].shape.size && !quoted.shape.quote_left_open) {
        readings.push_back(quoted);
      }
    }
    std::stable_sort(readings.begin(), readings.end(), [](const auto& left, const auto& right) {
      return left.shape.cells > right.shape.cells;
    });
    return readings;
  }

  /// Guesses the header when no row names the text column: it is the first row that is not a title.
  /// A title fills at most half as many cells as the typical row below it.
  CandidateRow likeliest_header() const {
    for (auto row = above_.begin(); row + 1 != above_.end(); ++row) {
      std::vector<std::size_t> below;
      for (auto later = row + 1; later != above_.end(); ++later) {
        const bool is_split = row->shape.cells > 1;
        below.push_back((is_split ? read_row(later->offset, row->dialect) : *later).filled);
      }
      std::ranges::sort(below);
      // pandas and R leave the first column without a name.
      const std::size_t names = row->filled + (row->first_cell_size == 0 ? 1 : 0);
      if (2 * names > below[(below.size() - 1) / 2]) return *row;
    }
    return above_.back();
  }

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
    if (quoting_ && !plan_.options.delimiter) delimiters_.assign(1, line[4]);
    return start_.size() - rest.size() - offset;
  }

  CandidateRow read_row(std::size_t offset, Dialect dialect) const {
    CandidateRow row{offset, dialect};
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
    for (const std::string_view name : field.names()) {
      if (const auto column = find_column(row, name)) return column;
    }
    return std::nullopt;
  }

  bool has_text_column(const CandidateRow& row) const {
    return !row.shape.quote_left_open && find_field(row, plan_.fields[0]);
  }

  /// No column has a usual name, so the rows must show which is the text.
  std::optional<CsvStart> start_with_prose(const CandidateRow& header) const {
    const std::string_view table = start_.substr(header.offset, judged_bytes);
    if (table.size() < judged_bytes && coverage_ == Coverage::partial) return std::nullopt;
    const auto names =
        prose_columns({table, table.size() == judged_bytes || !complete_}, header.dialect);
    if (names.empty()) return missing_column(header, plan_.fields[0]);
    if (names.size() > 1) return failure(header, prose_message(names, "column"));
    return start_after(header, names.front());
  }

  CsvStart start_after(const CandidateRow& header, std::string_view prose_column = {}) const {
    CsvLayout layout{header.dialect, true, header.shape.cells, header.shape.cells};
    layout.names = names_of(header);
    for (const Field& field : plan_.fields) {
      auto column = field.name || prose_column.empty() ? find_field(header, field)
                                                       : find_column(header, prose_column);
      if (!column && field.name) column = column_numbered(*field.name);
      if (!column && !field.optional && (!field.some_files_may_lack || plan_.one_file)) {
        return missing_column(header, field);
      }
      layout.columns.push_back(column.value_or(not_found));
      if (column) layout.most_cells = std::max(layout.most_cells, *column + 1);
    }
    std::optional<Diagnostic> note = doubt_about(header);
    if (!prose_column.empty()) {
      const std::string chosen = prose_message({std::string(prose_column)}, "column");
      note = note ? Diagnostic{.line = note->line, .text = note->text + "; " + chosen}
                  : Diagnostic{.line = line_of(header), .text = chosen};
    }
    return {layout, {header.offset + header.shape.size, preamble_parser(note)}};
  }

  /// Returns a note if a row that is not read could be data.
  std::optional<Diagnostic> doubt_about(const CandidateRow& header) const {
    const bool is_named = has_text_column(header);
    for (const CandidateRow& row : above_) {
      if (row.offset >= header.offset) break;
      const bool is_title = row.filled < header.filled;
      if (is_title && is_named) continue;
      return Diagnostic{
          .line = line_of(row),
          .text = fmt::format("this row {}is skipped because the header is on line "
                              "{}; if not, use --no-header or --field",
                              is_title ? "" : "looks like data, but ", line_of(header) + 1)};
    }
    const auto is_number = [](const std::string& name) {
      return name.find_first_not_of("0123456789.-") == not_found;
    };
    if (is_named || std::ranges::none_of(names_of(header), is_number)) return std::nullopt;
    return Diagnostic{.line = line_of(header),
                      .text = "this row is taken as the header; if it is data, use --no-header"};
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
    return {{row.dialect, false, row.shape.cells, row.shape.cells, numbered_columns(plan_)},
            {row.offset, preamble_parser(note)}};
  }

  std::vector<std::string> names_of(const CandidateRow& row) const {
    std::vector<std::string> names;
    each_name(row, [&](std::size_t /*column*/, std::string_view name) {
      if (!name.empty()) list_field(names, name);
    });
    return names;
  }

  CsvStart missing_column(const CandidateRow& row, const Field& field) const {
    std::string message = missing_field_message(field, "column", names_of(row));
    if (!is_valid_text(start_.substr(row.offset, row.shape.size))) {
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
  Coverage coverage_;
  bool complete_;
  const ReadPlan& plan_;
  bool quoting_;
  std::string delimiters_ = ",;\t|";
  std::optional<std::size_t> text_number_;  ///< the column that the text field names by number
  std::vector<CandidateRow> above_;         ///< the non-empty rows before the header
};

}  // namespace

std::optional<CsvStart> find_csv_start(std::string_view start, Coverage coverage,
                                       const ReadPlan& plan, bool quoting) {
  return HeaderSearch(start, coverage, plan, quoting).run();
}

std::vector<std::size_t> numbered_columns(const ReadPlan& plan) {
  std::vector<std::size_t> columns;
  for (const Field& field : plan.fields) {
    const std::string name = field.name.value_or("1");
    const auto column = column_numbered(name);
    if (!column && !field.optional && field.alternatives.empty()) {
      fail<UsageError>("{} '{}': with --no-header, fields are named 1, 2, 3 and so on",
                       field.option, printable(name));
    }
    columns.push_back(column.value_or(not_found));
  }
  return columns;
}

}  // namespace tfidf
