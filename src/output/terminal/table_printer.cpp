#include "output/terminal/table_printer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <string>
#include <utility>

namespace tfidf {
namespace {

constexpr std::string_view header_style = "\x1b[1m";
constexpr std::string_view heading_style = "\x1b[1;32m";
constexpr std::string_view first_column_style = "\x1b[32m";
constexpr std::string_view bar_style = "\x1b[36m";
constexpr std::string_view marked_style = "\x1b[1;35m";

}  // namespace

TablePrinter::TablePrinter(Sink& sink, std::vector<TableColumn> columns, bool colour,
                           unsigned indent)
    : sink_(sink),
      columns_(std::move(columns)),
      colour_(colour),
      indent_(indent),
      cells_(columns_.size()) {}

void TablePrinter::header() {
  row();
  for (const TableColumn& column : columns_) {
    set_cell({column.is_beneath ? FittedText() : fitter_.fit(column.title, column.width)},
             header_style);
  }
  end();
}

void TablePrinter::heading(std::string_view title, std::string_view note, unsigned width) {
  Passage passage = Passage::of(title);
  if (!title.empty()) passage.marks = {{0, passage.text.size()}};
  if (!note.empty()) passage.text.append(title.empty() ? "(" : " (").append(note).append(")");
  for (const FittedText& line : fitter_.wrap(passage, width, colour_ ? heading_style : "")) {
    sink_.put(line.text);
    sink_.put('\n');
  }
}

void TablePrinter::paragraph(const Passage& passage, unsigned width) {
  if (passage.text.empty()) return;
  for (const FittedText& line : fitter_.wrap(passage, width, colour_ ? marked_style : "")) {
    sink_.put(line.text);
    sink_.put('\n');
  }
}

TablePrinter& TablePrinter::row() {
  column_ = 0;
  for (Lines& lines : cells_) lines.printed = lines.all.size();
  return *this;
}

TablePrinter& TablePrinter::cell(std::string_view text, const TextSpans& marks) {
  const TableColumn& column = columns_[column_];
  const std::string_view colour = column_ == 0 && indent_ == 0 ? first_column_style : "";
  const bool is_one_plain_line = marks.empty() && text.size() <= column.width &&
                                 text.size() <= Passage::most_characters && is_plain_ascii(text);
  if (column.holds_figures() || is_one_plain_line) {
    one_line_cell(text.size(), colour).assign(text);
  } else {
    set_cell(fitter_.wrap(Passage::of(text, marks), column.width, colour_ ? marked_style : ""),
             colour);
  }
  return *this;
}

TablePrinter& TablePrinter::bar(double value, double largest) {
  constexpr std::array<std::string_view, 8> eighths = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const double share = value > 0 ? std::min(value / largest, 1.0) : 0;
  const long length =
      value > 0 ? std::max(std::lround(share * columns_[column_].width * 8), 1L) : 0;
  constexpr std::string_view block = "█";
  const std::size_t whole_bytes = length / 8 * block.size();
  while (blocks_.size() < whole_bytes) blocks_ += block;
  one_line_cell((length + 7) / 8, bar_style)
      .assign(blocks_, 0, whole_bytes)
      .append(eighths[length % 8]);
  return *this;
}

void TablePrinter::end() {
  end_first(columns_.size());
  for (Lines& lines : cells_) {
    for (; lines.has_more(); ++lines.printed) {
      if (lines.all[lines.printed].text.empty()) continue;
      put_spaces(indent_ + indent_beneath);
      paint(lines.all[lines.printed].text, lines.colour);
      sink_.put('\n');
    }
  }
}

void TablePrinter::end_first(std::size_t columns) {
  for (std::size_t index = 0; index < columns; ++index) {
    while (!columns_[index].is_beneath && cells_[index].has_more()) print_line();
  }
  column_ = 0;
}

void TablePrinter::set_cell(std::vector<FittedText> lines, std::string_view colour) {
  cells_[column_++] = {std::move(lines), 0, colour};
}

// The column's last line is used again, so that most cells allocate nothing.
std::string& TablePrinter::one_line_cell(std::size_t width, std::string_view colour) {
  Lines& lines = cells_[column_++];
  lines.all.resize(1);
  lines.printed = 0;
  lines.colour = colour;
  lines.all.front().width = static_cast<unsigned>(width);
  return lines.all.front().text;
}

void TablePrinter::print_line() {
  static const FittedText nothing;
  unsigned spaces_owed = indent_;  // they are written only if something follows
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const TableColumn& column = columns_[index];
    if (column.is_beneath) continue;
    Lines& lines = cells_[index];
    const FittedText& content = lines.has_more() ? lines.all[lines.printed++] : nothing;
    const unsigned blank = column.width - std::min(column.width, content.width);
    const unsigned before = column.kind == TableColumn::Kind::integer ? blank : 0;
    spaces_owed += before;
    if (!content.text.empty()) {
      put_spaces(std::exchange(spaces_owed, 0));
      paint(content.text, lines.colour);
    }
    spaces_owed += blank - before + column_gap;
  }
  sink_.put('\n');
}

void TablePrinter::paint(std::string_view text, std::string_view colour) {
  const bool painted = colour_ && !colour.empty();
  if (painted) sink_.put(colour);
  if (text.size() <= Sink::stride) {
    sink_.set_cursor(std::ranges::copy(text, sink_.ready(sink_.cursor())).out);
  } else {
    sink_.put(text);
  }
  if (painted) sink_.put("\x1b[0m");
}

void TablePrinter::put_spaces(unsigned count) {
  constexpr unsigned at_once = 32;  // a fixed size needs no call
  char* out = sink_.cursor();
  while (count > 0) {
    out = sink_.ready(out);
    std::memset(out, ' ', at_once);
    const unsigned written = std::min(count, at_once);
    out += written;
    count -= written;
  }
  sink_.set_cursor(out);
}

}  // namespace tfidf
