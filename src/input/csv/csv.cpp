#include "input/csv/csv.hpp"

#include <algorithm>
#include <utility>

#include "input/csv/csv_header.hpp"
#include "input/records/field_values.hpp"
#include "input/records/syntax.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

class CsvParser {
 public:
  CsvParser(const CsvLayout& layout, ParserOutput& output)
      : layout_(layout), output_(output), counts_(output.counts()), values_(output) {}

  void parse(std::string_view bytes) {
    const bool valid = is_valid_text(bytes);
    while (!bytes.empty()) {
      RowShape shape = read_cells(bytes, layout_.dialect);
      if (shape.quote_left_open) {
        output_.next_lines(shape.inner_lines);
        throw Error(std::string(open_quote_message));
      }
      std::string_view row = bytes.substr(0, shape.size);
      bytes.remove_prefix(shape.size);
      output_.begin_record(row);
      const bool marked = !valid && !is_valid_text(row);
      if (marked) {
        row = output_.repair_text(row, ParserOutput::invalid_marker);
        read_cells(row, layout_.dialect);
      }
      if (is_malformed(shape)) retry_with_backslashes(row, shape);
      // pandas writes "" for an empty cell that is alone in its row, so that the row is kept.
      const bool is_document = has_content_ || (layout_.width == 1 && row.starts_with('"'));
      if (!is_document) output_.skip_record();
      if (is_document) {
        add_row(row, shape, marked);
      } else if (layout_.width == 1 ||
                 (shape.cells > 1 && output_.plan().matching == RowMatching::by_position)) {
        // Count the skipped row for a note, because it shifts the later rows against what other
        // tools see: pandas keeps a row of empty cells, and the labels of a lone column are matched
        // by position.
        ++counts_.last_empty_rows;
      }
      output_.next_lines(shape.inner_lines + 1);
    }
  }

 private:
  RowShape read_cells(std::string_view bytes, Dialect dialect) {
    values_.clear();
    has_content_ = overflows_ = has_tail_ = false;
    return split_row(bytes, dialect, [this](std::size_t column, const CsvCell& cell) {
      if (!has_content_ || column >= layout_.most_cells) note_content(column, cell);
      for (const std::size_t& wanted : layout_.columns) {
        if (wanted == column) keep(&wanted - layout_.columns.data(), cell);
      }
    });
  }

  bool is_malformed(const RowShape& shape) const {
    return has_tail_ || overflows_ || shape.stray_quote || shape.cells < layout_.width;
  }

  /// Spark and MySQL write a quote in a quoted cell as \". A row that is malformed as standard CSV
  /// is read that way if it is then flawless. The rows still end where standard CSV ends them, so
  /// some need --escape-char.
  void retry_with_backslashes(std::string_view row, RowShape& shape) {
    if (!layout_.dialect.quoting || output_.plan().options.escape_char ||
        layout_.dialect.delimiter == '\\' || row.find("\\\"") == not_found) {
      return;
    }
    const Dialect escaping{.delimiter = layout_.dialect.delimiter, .escape = '\\'};
    bool has_tail = false;
    const RowShape retried = split_row(row, escaping, [&](std::size_t, const CsvCell& cell) {
      has_tail = has_tail || !cell.tail.empty();
    });
    if (has_tail || retried.quote_left_open || retried.size != row.size() ||
        retried.cells != layout_.width) {
      return suggest_escape();
    }
    shape = read_cells(row, escaping);
  }

  void note_content(std::size_t column, const CsvCell& cell) {
    if (cell.text.empty() && cell.tail.empty()) return;
    // A line of only spaces is skipped like an empty one, but a row with delimiters and spaces
    // after them is a blank document.
    has_content_ = has_content_ || column > 0 || layout_.width == 1 || !cell.is_blank();
    if (column >= layout_.most_cells && !cell.is_blank()) overflows_ = true;
  }

  void keep(std::size_t index, const CsvCell& cell) {
    if (cell.is_plain()) return values_.set(index, cell.text);
    has_tail_ = has_tail_ || !cell.tail.empty();
    values_.start(index);
    cell.unquote([&](std::string_view part) { values_.append(index, part); });
  }

  void suggest_escape() {
    if (std::exchange(suggested_, true)) return;
    output_.add_diagnostic(Diagnostic::Kind::escape_hint,
                           "a backslash seems to escape a quote; if so, use --escape-char '\\'");
  }

  void add_row(std::string_view row, const RowShape& shape, bool marked) {
    if (counts_.last_empty_rows > 0)
      counts_.empty_rows += std::exchange(counts_.last_empty_rows, 0);
    if (!started_ || output_.wants_field_names()) track_fields(shape);
    if (shape.stray_quote) {
      return output_.add_broken(fmt::format(
          "a quote joins {} lines and closes in the middle of a cell; write a quote that is part "
          "of the text twice, in a quoted cell",
          shape.inner_lines + 1));
    }
    if (overflows_ && layout_.text_is_last && shape.cells >= layout_.width) {
      join_surplus_cells(row);
    } else if (overflows_ || shape.cells < layout_.width) {
      const std::string cause = fmt::format(
          "the row has {} cell{}, but the {} has {}; {}", shape.cells, shape.cells == 1 ? "" : "s",
          layout_.has_header ? "header" : "first row", layout_.width,
          layout_.dialect.quoting ? "quote cells that hold the delimiter or a line end"
                                  : "if cells are quoted, use --format csv");
      // An extra delimiter shifts the cells, so the record is broken. Without a header, it may be
      // the first row that is short.
      if (overflows_ && layout_.has_header) return output_.add_broken(cause);
      output_.damage(Damage::uneven_row, cause);
    }
    values_.emit(marked);
  }

  /// A delimiter in a last column of text shifts no other cell, so it is part of the text.
  void join_surplus_cells(std::string_view row) {
    const std::size_t last = layout_.most_cells - 1;
    for (std::size_t index = 0; index < layout_.columns.size(); ++index) {
      if (layout_.columns[index] != last) continue;
      values_.start(index);
      split_row(row, layout_.dialect, [&](std::size_t column, const CsvCell& cell) {
        if (column > last) values_.append(index, {&layout_.dialect.delimiter, 1});
        if (column >= last)
          cell.unquote([&](std::string_view part) { values_.append(index, part); });
      });
    }
  }

  void track_fields(const RowShape& shape) {
    started_ = true;
    output_.expect_fields();
    for (std::size_t index = 0; index < layout_.columns.size(); ++index) {
      const std::size_t width = layout_.has_header ? layout_.width : 0;
      if (layout_.columns[index] < std::max(width, shape.cells)) output_.saw_field(index);
    }
    // The list of names is kept one short of full. Once it is full, `wants_field_names` is false
    // and later rows, which may be wider, would not be checked for the fields.
    const std::size_t names = layout_.has_header ? layout_.names.size() : shape.cells;
    const std::size_t listed = std::min(names, most_fields_listed - 1);
    for (; listed_ < listed && output_.wants_field_names(); ++listed_) {
      output_.found_field(layout_.has_header ? layout_.names[listed_]
                                             : std::to_string(listed_ + 1));
    }
  }

  const CsvLayout& layout_;
  ParserOutput& output_;
  RecordCounts& counts_;
  FieldValues values_;
  bool has_content_ = false;
  bool overflows_ = false;  ///< the row has text past the last column
  bool has_tail_ = false;   ///< a wanted cell has text after its closing quote
  bool started_ = false;
  bool suggested_ = false;
  std::size_t listed_ = 0;
};

/// As `FileHead::columns`. The header is the last row of `preamble`.
std::vector<std::string> header_columns(std::string_view preamble, const CsvLayout& layout) {
  std::vector<std::string> columns{std::string(1, layout.dialect.delimiter)};
  while (layout.has_header && !preamble.empty()) {
    columns.resize(1);
    const auto add_name = [&](std::size_t /*column*/, const CsvCell& cell) {
      cell.unquote([&name = columns.emplace_back()](std::string_view part) { name += part; });
    };
    preamble.remove_prefix(split_row(preamble, layout.dialect, add_name).size);
  }
  return columns;
}

class CsvSyntax final : public Syntax {
 public:
  CsvSyntax(const ReadPlan& plan, bool quoting) : plan_(plan), quoting_(quoting) {}

  std::optional<Preamble> read_preamble(std::string_view start, Coverage coverage) override {
    auto found = find_csv_start(start, coverage, plan_, quoting_);
    if (!found) return std::nullopt;
    CsvLayout& layout = found->layout;
    for (std::size_t index = 0; index < layout.columns.size(); ++index) {
      layout.text_is_last = layout.text_is_last || (plan_.fields[index].role == Field::Role::text &&
                                                    layout.columns[index] + 1 == layout.most_cells);
    }
    if (plan_.originals) {
      found->preamble.columns = header_columns(start.substr(0, found->preamble.size), layout);
    }
    layout_ = std::make_shared<const CsvLayout>(std::move(layout));
    return std::move(found->preamble);
  }

  std::size_t whole_records(std::string_view bytes) override {
    return whole_csv_rows(bytes, layout_->dialect);
  }

  bool cuts_by_tail() const override { return true; }

  std::size_t last_record_end(std::string_view tail) const override {
    return certain_row_end(tail, layout_->dialect);
  }

  PieceCutter make_piece_cutter() const override {
    return [dialect = layout_->dialect](std::string_view bytes) {
      return whole_csv_rows(bytes, dialect);
    };
  }

  BatchParser make_parser(std::string_view /*bytes*/, bool /*last*/) override {
    return [layout = layout_](std::string_view bytes, ParserOutput& output) {
      if (!layout->columns.empty()) CsvParser(*layout, output).parse(bytes);
    };
  }

  std::string_view describe_record(std::string_view bytes) const override {
    const RowShape shape = split_row(bytes, layout_->dialect, [](std::size_t, const CsvCell&) {});
    return shape.quote_left_open ? "the row, in which a quote opens and may never be closed,"
                                 : "the row";
  }

 private:
  const ReadPlan& plan_;
  bool quoting_;
  std::shared_ptr<const CsvLayout> layout_;
};

}  // namespace

std::unique_ptr<Syntax> csv_syntax(const ReadPlan& plan) {
  return std::make_unique<CsvSyntax>(plan, /*quoting=*/true);
}

std::unique_ptr<Syntax> tsv_syntax(const ReadPlan& plan) {
  return std::make_unique<CsvSyntax>(plan, /*quoting=*/false);
}

void check_column_names(const ReadPlan& plan) {
  if (plan.options.no_header) numbered_columns(plan);
}

}  // namespace tfidf
