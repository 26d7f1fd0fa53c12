// The vocabulary and the rare documents: lists of records with four fields each.
#include <algorithm>
#include <variant>

#include "output/cells/escaper.hpp"
#include "output/output.hpp"
#include "output/terminal/table_printer.hpp"

namespace tfidf {
namespace {

constexpr std::size_t field_count = 4;

using ListedValue = std::variant<std::string_view, std::uint64_t, double>;
using ListedRecord = std::array<ListedValue, field_count>;

struct ListedField {
  std::string_view name;
  TableColumn::Kind kind;  ///< the one `number` is followed by a bar in a table
};
using ListedFields = std::array<ListedField, field_count>;

/// What stands before each field of a line, and after the last.
std::array<std::string, field_count + 1> punctuation_of(const ListedFields& fields,
                                                        Escaping syntax) {
  std::array<std::string, field_count + 1> marks;
  for (std::size_t i = 1; i < field_count; ++i) marks[i] = syntax == Escaping::tsv ? "\t" : ",";
  marks.back() = "\n";
  if (syntax != Escaping::json) return marks;
  marks.front() = "{";
  marks.back() = "}\n";
  for (std::size_t i = 0; i < field_count; ++i) {
    marks[i].append("\"").append(fields[i].name).append("\":");
  }
  return marks;
}

void list_as_lines(const ListedFields& fields, const Walk<ListedRecord>& records, Escaping syntax,
                   const NumberFormat& numbers, const OutputFile& file, Sink& sink) {
  const Escaper escaper(syntax, file);
  const auto marks = punctuation_of(fields, syntax);
  const auto write_line = [&](const ListedRecord& record) {
    for (std::size_t i = 0; i < field_count; ++i) {
      sink.put(marks[i]);
      if (const auto* text = std::get_if<std::string_view>(&record[i])) {
        if (syntax == Escaping::json) sink.put('"');
        escaper.write(sink, *text);
        if (syntax == Escaping::json) sink.put('"');
      } else if (const auto* integer = std::get_if<std::uint64_t>(&record[i])) {
        sink.put_integer(*integer);
      } else {
        sink.set_cursor(numbers.write(sink.ready(sink.cursor()), std::get<double>(record[i])));
      }
    }
    sink.put(marks.back());
  };
  if (syntax == Escaping::csv) {
    write_line({fields[0].name, fields[1].name, fields[2].name, fields[3].name});
  }
  records(write_line);
}

/// Goes through the records twice: to measure them, and to print them.
void list_as_table(const ListedFields& fields, const Walk<ListedRecord>& records,
                   const OutputStyle& style, const NumberFormat& numbers, Sink& sink) {
  std::string figures;
  const auto text_of = [&](const ListedValue& value) -> std::string_view {
    if (const auto* text = std::get_if<std::string_view>(&value)) return *text;
    const auto* integer = std::get_if<std::uint64_t>(&value);
    figures = integer ? std::to_string(*integer) : numbers.spell(std::get<double>(value));
    return figures;
  };

  TextFitter fitter;
  std::array<unsigned, field_count> widths{};
  double largest = 0;
  bool empty = true;
  records([&](const ListedRecord& record) {
    empty = false;
    for (std::size_t i = 0; i < field_count; ++i) {
      widths[i] = std::max(widths[i], fitter.fit(text_of(record[i]), style.width).width);
      if (const auto* number = std::get_if<double>(&record[i]))
        largest = std::max(largest, *number);
    }
  });
  if (empty) return;

  constexpr unsigned widest_name = 40;
  constexpr unsigned bar_width = 12;
  std::vector<TableColumn> columns;
  for (std::size_t i = 0; i < field_count; ++i) {
    const auto [name, kind] = fields[i];
    const bool is_name = kind == TableColumn::Kind::name;
    columns.push_back({name, kind, is_name ? std::min(widths[i], widest_name) : widths[i]});
    if (kind == TableColumn::Kind::number)
      columns.push_back({"", TableColumn::Kind::bar, bar_width});
  }
  TablePrinter printer(sink, fit_columns(columns, style.width), style.colour);
  printer.header();
  records([&](const ListedRecord& record) {
    printer.line();
    for (const ListedValue& value : record) {
      printer.cell(text_of(value));
      if (const auto* number = std::get_if<double>(&value)) printer.bar(*number, largest);
    }
    printer.end();
  });
}

void write_listing(const ListedFields& fields, const Walk<ListedRecord>& records,
                   const OutputStyle& style, OutputFile& file) {
  const NumberFormat numbers(style.precision, style.float32);
  Channel channel(file);
  Sink sink(channel);
  if (style.format == OutputFormat::table) {
    list_as_table(fields, records, style, numbers, sink);
  } else {
    const Escaping syntax = style.format == OutputFormat::csv     ? Escaping::csv
                            : style.format == OutputFormat::jsonl ? Escaping::json
                                                                  : Escaping::tsv;
    list_as_lines(fields, records, syntax, numbers, file, sink);
  }
  sink.flush();
}

}  // namespace

void write_vocabulary(const Walk<Column>& columns, const OutputStyle& style, OutputFile& file) {
  using Kind = TableColumn::Kind;
  constexpr ListedFields fields = {{{"term", Kind::name},
                                    {"df", Kind::integer},
                                    {"total", Kind::integer},
                                    {"idf", Kind::number}}};
  const auto records = [&](const auto& take) {
    columns([&](const Column& column) {
      take({column.term, column.df, column.total, column.idf});
    });
  };
  write_listing(fields, records, style, file);
}

void write_rare(const Walk<RareDocument>& documents, const OutputStyle& style, OutputFile& file) {
  using Kind = TableColumn::Kind;
  constexpr ListedFields fields = {{{"doc", Kind::name},
                                    {"score", Kind::number},
                                    {"repeats", Kind::integer},
                                    {"text", Kind::text}}};
  const auto records = [&](const auto& take) {
    documents([&](const RareDocument& rare) {
      take(
          {rare.number ? ListedValue(*rare.number) : rare.id, rare.score, rare.repeats, rare.text});
    });
  };
  write_listing(fields, records, style, file);
}

}  // namespace tfidf
