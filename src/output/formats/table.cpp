// `table`: rows for people to read. They are printed as they come, so the widths of the columns
// are chosen before any is seen.
#include <algorithm>

#include "output/format.hpp"
#include "output/listings/table_listing.hpp"
#include "output/terminal/table_printer.hpp"

namespace tfidf {
namespace {

class TableEncoder final : public RowEncoder {
 public:
  TableEncoder(Sink& sink, const std::vector<TableColumn>& columns, const OutputStyle& style)
      : printer_(sink, columns, style.colour),
        numbers_(style.precision, style.float32),
        shown_(style.shown) {}

  void write(const Row& row, std::span<const BatchTerm> terms) override {
    double heaviest = 0;
    for (const Cell& cell : row.cells) heaviest = std::max(heaviest, cell.weight);
    const std::string number = std::to_string(row.number);
    std::string_view id = row.id.value_or(number);
    for (const Cell& cell : row.cells) {
      printer_.line().cell(id).cell(terms[cell.term].key.view());
      printer_.cell(numbers_.spell(cell.weight)).bar(cell.weight, heaviest);
      for (const ShownColumn& column : shown_) {
        const bool is_first = &cell == row.cells.data();
        printer_.cell(is_first ? column.value_in(row.text, row.fields).value_or("") : "");
      }
      printer_.end();
      id = {};
    }
  }

 private:
  TablePrinter printer_;
  NumberFormat numbers_;
  std::span<const ShownColumn> shown_;
};

class TableFormat final : public Formatter {
 public:
  TableFormat(const OutputStyle& style, OutputFile& file) : style_(style), channel_(file) {}

  void begin(const Shape& shape, const WriterRoom& /*room*/) override {
    using Kind = TableColumn::Kind;
    const unsigned weight_width = NumberFormat(style_.precision, style_.float32).width();
    columns_ = {id_column(shape),
                {"term", Kind::text, 28},
                {"weight", Kind::number, weight_width},
                {"", Kind::bar, 24}};
    for (const ShownColumn& shown : style_.shown) {
      columns_.push_back({shown.name, Kind::text, shown.field ? 20 : style_.width});
    }
    columns_ = fit_columns(columns_, style_.width);
    if (shape.rows == 0U) return;
    Sink sink(channel_);
    TablePrinter(sink, columns_, style_.colour).header();
    sink.flush();
  }

  std::unique_ptr<RowEncoder> make_encoder(LaneSinks& sinks) override {
    return std::make_unique<TableEncoder>(sinks.add(channel_), columns_, style_);
  }

 private:
  TableColumn id_column(const Shape& shape) const {
    constexpr std::size_t tweet_id_digits = 19;
    const std::size_t id_bytes = shape.longest_id.value_or(tweet_id_digits);
    const std::size_t digits = std::to_string(shape.last_number.value_or(0)).size();
    const std::size_t width = std::min<std::size_t>(std::max(id_bytes, digits), style_.width);
    return {"doc", id_bytes == 0 ? TableColumn::Kind::integer : TableColumn::Kind::text,
            static_cast<unsigned>(width)};
  }

  OutputStyle style_;
  Channel channel_;
  std::vector<TableColumn> columns_;
};

}  // namespace

OutputFormat table_format() {
  return {"table", {}, make_formatter<TableFormat>, write_listing_as_table};
}

}  // namespace tfidf
