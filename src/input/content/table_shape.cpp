// A row is a header if its cells look like names and the rows below have as many cells. Short lines
// of prose can pass that test, so one more sign is needed: a name that the job looks for, or a
// column whose values are of another kind than its name.
#include "input/content/table_shape.hpp"

#include <algorithm>
#include <array>

#include "input/content/prose.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf {
namespace {

/// Titles and empty rows may come before a header that names a field.
constexpr std::size_t header_rows_tried = 10;

/// Tabs come first without quoting, so that a table which reads either way is TSV.
constexpr std::array<Dialect, 5> table_dialects{{{'\t', false}, {'\t'}, {','}, {';'}, {'|'}}};

struct SampleRow {
  std::vector<std::string> cells;  ///< without outer spaces
  bool is_empty = true;
  bool is_spaced = false;  ///< a space follows its first delimiter, as in a sentence
};

/// Takes the next row. Returns nothing at the end, or if the row is unfinished.
std::optional<SampleRow> take_row(TextStart& rest, Dialect dialect) {
  if (rest.text.empty()) return std::nullopt;
  SampleRow row;
  const RowShape shape =
      split_row(rest.text, dialect, [&](std::size_t column, const CsvCell& cell) {
        std::string text;
        cell.unquote([&](std::string_view part) { text += part; });
        if (column == 1) row.is_spaced = text.starts_with(' ');
        row.is_empty = row.is_empty && cell.is_blank();
        row.cells.emplace_back(trim_space(text));
      });
  rest.text.remove_prefix(shape.size);
  if (shape.quote_left_open || (!shape.has_end && rest.may_be_cut)) return std::nullopt;
  return row;
}

bool is_column_name(std::string_view cell) {
  constexpr std::size_t longest = 80;
  constexpr std::size_t most_words = 5;
  if (cell.empty() || cell.size() > longest || count_prose_words(cell) > most_words) return false;
  const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
  return !is_digit(cell.front()) && std::ranges::count_if(cell, is_digit) <= 4 &&
         cell.find_first_of("={}<>!\t\n") == not_found && !cell.starts_with('[');
}

bool names_a_field(const SampleRow& row, const ReadPlan& plan) {
  return std::ranges::any_of(row.cells, [&](std::string_view cell) {
    if (cell.size() > 2 && cell.starts_with('"')) cell = cell.substr(1, cell.size() - 2);
    return std::ranges::any_of(plan.fields, [&](const Field& field) {
      if (field.name && !field.alternatives.empty()) return false;
      return field.name ? equal_ignoring_ascii_case(cell, *field.name) : is_usual_text_field(cell);
    });
  });
}

/// A header that names a field may have some odd names. Any header may leave columns unnamed.
bool could_be_header(const SampleRow& row, bool is_named) {
  const std::size_t names = std::ranges::count_if(row.cells, is_column_name);
  const std::size_t filled = row.cells.size() - std::ranges::count(row.cells, "");
  if (row.cells.size() < 2 || names == 0) return false;
  return is_named ? 2 * names >= filled : names == filled && (!row.is_spaced || names > 2);
}

struct TableSample {
  std::vector<FieldSample> columns;
  std::size_t rows = 0;
  std::size_t even_rows = 0;   ///< as wide as the header
  std::size_t wider_rows = 0;  ///< these are as expected if the text is the last column
};

TableSample sample_table(const SampleRow& header, TextStart rest, Dialect dialect) {
  TableSample table;
  for (const std::string& name : header.cells) table.columns.emplace_back(name);
  const std::size_t width = header.cells.size();
  while (const auto row = take_row(rest, dialect)) {
    if (row->is_empty || row->cells == header.cells) continue;
    ++table.rows;
    if (row->cells.size() < width) continue;
    ++(row->cells.size() == width ? table.even_rows : table.wider_rows);
    for (std::size_t column = 0; column < width; ++column) {
      table.columns[column].add(row->cells[column]);
    }
  }
  return table;
}

/// Whether the values show that the first row is not one of them.
bool differs_from_header(const TableSample& table, bool is_spaced) {
  const auto recurs = [](const FieldSample& column) { return column.has(column.name()); };
  return std::ranges::none_of(table.columns, recurs) &&
         std::ranges::any_of(table.columns, [&](const FieldSample& column) {
           if (column.is_numeric()) return true;
           return !is_spaced && column.is_wordy() && count_prose_words(column.name()) <= 2;
         });
}

/// How well the start reads as a table in this dialect. The better reading is the greater.
struct TableFit {
  bool is_named = false;
  double even_share = 0;
  std::size_t width = 0;

  auto operator<=>(const TableFit&) const = default;
};

std::optional<TableFit> fit_table(TextStart rest, Dialect dialect, const ReadPlan& plan) {
  for (std::size_t tried = 0; tried < header_rows_tried;) {
    const auto header = take_row(rest, dialect);
    if (!header) break;
    if (header->is_empty) continue;
    ++tried;
    const bool is_named = names_a_field(*header, plan);
    if (could_be_header(*header, is_named)) {
      const TableSample table = sample_table(*header, rest, dialect);
      const std::size_t full_rows = table.even_rows + table.wider_rows;
      const std::size_t even_rows =
          table.columns.back().is_wordy() && !header->is_spaced ? full_rows : table.even_rows;
      // A header that names a field is believed even if many rows are damaged.
      const bool is_table = is_named && !header->is_spaced
                                ? 2 * full_rows >= table.rows && (tried == 1 || table.rows > 0)
                                : 10 * even_rows >= 8 * table.rows && table.rows >= tried &&
                                      (is_named || differs_from_header(table, header->is_spaced));
      const double share =
          static_cast<double>(table.even_rows + 1) / static_cast<double>(table.rows + 1);
      if (is_table) return TableFit{is_named, share, header->cells.size()};
    }
    // Only a title may stand above the header. A row of several cells would be data.
    if (header->cells.size() - std::ranges::count(header->cells, "") > 2) break;
    if (!is_named && header->cells.size() > 1 && !header->cells[1].empty() && tried > 2) break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Format> table_format(const TextStart& start, const ReadPlan& plan) {
  // Rows may end in CR alone.
  Buffer<char> text;
  text.reserve(start.text.size());
  text.append(start.text);
  std::replace(text.data(), text.end(), '\r', '\n');

  std::optional<TableFit> best;
  std::optional<Format> format;
  for (const Dialect dialect : table_dialects) {
    const auto fit = fit_table({text.view(), start.may_be_cut}, dialect, plan);
    if (fit <= best) continue;
    best = fit;
    format = dialect.quoting ? Format::csv : Format::tsv;
  }
  return format;
}

bool header_needs_rows(std::string_view line, const ReadPlan& plan) {
  if (table_format({line}, plan)) return false;
  return line.starts_with("sep=") || std::ranges::any_of(table_dialects, [&](Dialect dialect) {
           TextStart rest{trim_space(line)};
           const auto row = take_row(rest, dialect);
           return row && could_be_header(*row, names_a_field(*row, plan));
         });
}

std::vector<std::string> prose_columns(const TextStart& table, Dialect dialect) {
  TextStart rest = table;
  const auto header = take_row(rest, dialect);
  if (!header) return {};
  // A lone name that holds a delimiter is a whole header, split at the wrong one.
  if (header->cells.size() == 1 && header->cells[0].find_first_of(",;|") != not_found) return {};
  const TableSample sample = sample_table(*header, rest, dialect);
  // A table may have no header at all, and its first row must not be lost as one.
  const bool is_header = std::ranges::all_of(sample.columns, [](const FieldSample& column) {
    return column.name().empty() ? !column.is_wordy() : is_column_name(column.name());
  });
  if (!is_header || !differs_from_header(sample, false)) return {};
  return prose_fields(sample.columns);
}

}  // namespace tfidf
