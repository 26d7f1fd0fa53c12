#include "output/listings/log_table.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "output/terminal/table_printer.hpp"

namespace tfidf {
namespace {

std::string_view style_of(Severity severity) {
  if (severity >= Severity::error) return "\x1b[1;31m";
  return severity == Severity::warn ? "\x1b[33m" : "";
}

/// A chart as block characters, each for an equal part of it. Any line at all makes a mark.
FittedText sparkline(const RateChart& chart, unsigned width) {
  constexpr std::array<std::string_view, 9> blocks{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::vector<double> rates(width);
  for (std::size_t cell = 0; cell < width; ++cell) {
    const std::size_t begin = cell * chart.size() / width;
    const std::size_t end = (cell + 1) * chart.size() / width;
    for (std::size_t part = begin; part < end; ++part) {
      rates[cell] += static_cast<double>(chart[part]) / static_cast<double>(end - begin);
    }
  }
  while (!rates.empty() && rates.back() == 0) rates.pop_back();
  FittedText line{.width = static_cast<unsigned>(rates.size())};
  for (const double rate : rates) {
    line.text += blocks[static_cast<std::size_t>(std::ceil(rate / std::ranges::max(rates) * 8))];
  }
  return line;
}

class LogTable {
 public:
  LogTable(const LogOverview& log, const OutputStyle& style) : log_(log), style_(style) {
    using Kind = TableColumn::Kind;
    for (const KindSection& section : log.sections) kind_count_ += section.kinds.size();
    const auto number = [](std::uint64_t ShownKind::*member) {
      return [member](const ShownKind& kind) { return std::to_string(kind.*member); };
    };
    if (!log.compares()) add_column("pattern", Kind::integer, number(&ShownKind::pattern));
    add_column("level", Kind::name,
               [](const ShownKind& kind) { return std::string(name_of(kind.severity)); });
    if (log.compares()) add_column("old", Kind::integer, number(&ShownKind::old_count));
    add_column(log.compares() ? "new" : "count", Kind::integer, number(&ShownKind::count));
    columns_.push_back({"rate", Kind::bar, chart_width});
    spellings_.emplace_back();
    constexpr unsigned room_for_both = 110;
    const bool has_times = (!log.compares() || style.width >= room_for_both) &&
                           add_column("first", Kind::name, &ShownKind::first);
    if (log.compares() || !has_times) add_column("line", Kind::name, &ShownKind::line);
    for (std::size_t index = 0; index < log.field_names.size(); ++index) {
      add_column(log.field_names[index], Kind::name,
                 [index](const ShownKind& kind) { return kind.fields[index]; });
    }
    unsigned taken = 0;
    for (const TableColumn& column : columns_) {
      taken += std::max<unsigned>(column.width, column.title.size()) + column_gap;
    }
    columns_.push_back({"text", Kind::text, text_width(taken)});
    spellings_.emplace_back();
    columns_ = fit_columns(std::move(columns_), style.width);
  }

  void print(Sink& sink) {
    TablePrinter printer(sink, columns_, style_.colour);
    for (const LogTotals& totals : log_.totals) {
      const std::string name = totals.name.empty() ? "" : totals.name + ": ";
      printer.paragraph(Passage::of(name + totals.size_and_span()), style_.width);
      if (const std::string levels = totals.levels(); !levels.empty()) {
        printer.paragraph(Passage::of(name + levels), style_.width);
      }
    }
    bool has_header = false;
    for (const KindSection& section : log_.sections) {
      sink.put('\n');
      if (!section.title.empty()) printer.heading(section.title, section.note, style_.width);
      if (!section.kinds.empty() && !std::exchange(has_header, true)) printer.header();
      print_kinds(section.kinds, printer, sink);
    }
    if (log_.conclusion.empty()) return;
    sink.put('\n');
    printer.paragraph(Passage::of(log_.conclusion), style_.width);
  }

 private:
  using Spelling = std::function<std::string(const ShownKind&)>;

  static constexpr std::size_t few_kinds = 5;
  static constexpr unsigned chart_width = 10;

  /// The text takes what the other columns leave. If that is little, the chart shrinks first. Then
  /// the text gives up a few cells too, which is better than putting it beneath every row.
  unsigned text_width(unsigned taken) const {
    constexpr unsigned usual_least = 40;
    constexpr unsigned very_least = 32;
    constexpr unsigned spare_in_chart = 5;
    const auto left_by = [&](unsigned others) {
      return style_.width - std::min(others, style_.width);
    };
    return std::max(left_by(taken),
                    std::clamp(left_by(taken - spare_in_chart), very_least, usual_least));
  }

  /// Adds nothing, and returns false, if no kind has a value for it.
  bool add_column(std::string_view title, TableColumn::Kind kind, Spelling spell) {
    unsigned width = 0;
    for (const KindSection& section : log_.sections) {
      for (const ShownKind& shown : section.kinds) {
        width = std::max(width, fitter_.fit(spell(shown), style_.width).width);
      }
    }
    if (width == 0) return false;
    columns_.push_back({title, kind, width});
    spellings_.push_back(std::move(spell));
    return true;
  }

  void print_kinds(const std::vector<ShownKind>& kinds, TablePrinter& printer, Sink& sink) {
    for (std::size_t index = 0; index < kinds.size(); ++index) {
      const ShownKind& kind = kinds[index];
      const bool starts_block = index + 1 < kinds.size() && kinds[index + 1].continues_block;
      if (index > 0 && !kind.continues_block &&
          (starts_block || kinds[index - 1].continues_block)) {
        sink.put('\n');
      }
      printer.row();
      for (std::size_t column = 0; column < columns_.size(); ++column) {
        const TableColumn& layout = columns_[column];
        if (layout.kind == TableColumn::Kind::bar) {
          printer.set_cell({sparkline(kind.chart, layout.width)}, style_of(kind.severity));
        } else if (layout.kind == TableColumn::Kind::text) {
          printer.set_cell(text_lines(kind, layout.width), "");
        } else {
          printer.set_cell({fitter_.fit(spellings_[column](kind), layout.width)},
                           layout.title == "level" ? style_of(kind.severity) : "");
        }
      }
      printer.end();
    }
  }

  /// Among many kinds, each part of the text has only a few lines, so that none of them pushes the
  /// others off the screen.
  std::vector<FittedText> text_lines(const ShownKind& kind, unsigned width) {
    const std::size_t most = kind.severity >= Severity::error || !log_.compares() ? 3 : 2;
    std::vector<FittedText> all;
    for (const Passage& part : kind.text) {
      std::vector<FittedText> lines =
          fitter_.wrap(part, std::max(width, 2U) - 1, style_.colour ? "\x1b[1;35m" : "");
      // An error's cause tends to come last. The very last line may be a single word.
      const std::size_t last = kind.severity < Severity::error                   ? 0
                               : lines.empty() || lines.back().width > width / 2 ? 1
                                                                                 : 2;
      if (lines.size() > most + last && kind_count_ > few_kinds) {
        lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(most),
                    lines.end() - static_cast<std::ptrdiff_t>(last));
        lines[most - 1].text += "…";
        ++lines[most - 1].width;
      }
      all.insert(all.end(), lines.begin(), lines.end());
    }
    return all;
  }

  const LogOverview& log_;
  const OutputStyle& style_;
  std::size_t kind_count_ = 0;
  TextFitter fitter_;
  std::vector<TableColumn> columns_;
  std::vector<Spelling> spellings_;  ///< for each column; empty for the chart and the text
};

}  // namespace

void write_log_table(const LogOverview& log, const OutputStyle& style, OutputFile& file) {
  Channel channel(file);
  Sink sink(channel);
  LogTable(log, style).print(sink);
  sink.flush();
}

}  // namespace tfidf
