// `table`: rows for people to read. They are printed as they come, so the widths of the columns
// are chosen before any is seen.
#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "output/format.hpp"
#include "output/listings/table_listing.hpp"
#include "output/run_description.hpp"
#include "output/terminal/table_printer.hpp"
#include "text/marks/term_marker.hpp"

namespace tfidf {
namespace {

class TableEncoder final : public RowEncoder {
 public:
  TableEncoder(Sink& sink, const std::vector<TableColumn>& columns, const OutputStyle& style,
               const TermMarker* marker)
      : printer_(sink, columns, style.colour),
        numbers_(style.precision, style.float32),
        style_(style),
        marker_(marker) {}

  void write(const Row& row, std::span<const BatchTerm> terms) override {
    const std::size_t columns_of_term = 4 + (style_.explain ? factor_names.size() : 0);
    double heaviest = 0;
    for (const Cell& cell : row.cells) heaviest = std::max(heaviest, cell.weight);
    const std::string number = std::to_string(row.number);
    std::string_view id = row.id.value_or(number);
    printer_.row();
    for (const Cell& cell : row.cells) {
      printer_.cell(std::exchange(id, {})).cell(terms[cell.term].key.view());
      printer_.cell(numbers_.spell(cell.weight)).bar(cell.weight, heaviest);
      if (style_.explain) add_factors(row.factors[&cell - row.cells.data()]);
      if (&cell == row.cells.data()) add_shown_cells(row, terms);
      printer_.end_first(columns_of_term);
    }
    printer_.end();
  }

 private:
  void add_factors(const WeightFactors& factors) {
    printer_.cell(std::to_string(factors.count)).cell(std::to_string(factors.df));
    printer_.cell(numbers_.spell(factors.tf)).cell(numbers_.spell(factors.idf));
  }

  void add_shown_cells(const Row& row, std::span<const BatchTerm> terms) {
    for (const ShownColumn& column : style_.shown) {
      const std::string_view value = column.value_in(row.text, row.fields).value_or("");
      TermSet listed;
      // Without colour, marks only decide which passage of a long text is shown.
      if (marker_ != nullptr && !column.field &&
          (style_.colour || value.size() > Passage::most_characters)) {
        for (const Cell& cell : row.cells) listed.emplace(terms[cell.term].key.view());
      }
      printer_.cell(value, listed.empty() ? TextSpans() : marker_->find(value, listed));
    }
  }

  TablePrinter printer_;
  NumberFormat numbers_;
  const OutputStyle& style_;
  const TermMarker* marker_;
};

class TableFormat final : public Formatter {
 public:
  TableFormat(const OutputStyle& style, OutputFile& file) : style_(style), channel_(file) {
    // Without --top, every word would be marked.
    if (style.run != nullptr && style.run->settings.top) {
      marker_ = std::make_unique<TermMarker>(style.run->settings.terms);
    }
  }

  void begin(const Shape& shape, const WriterRoom& /*room*/) override {
    using Kind = TableColumn::Kind;
    const unsigned weight_width = NumberFormat(style_.precision, style_.float32).width();
    columns_ = {id_column(shape),
                {"term", Kind::name, style_.shown.empty() ? 28U : 18U},
                {"weight", Kind::number, weight_width},
                {"", Kind::bar, 24}};
    if (style_.explain) {
      const auto df_width =
          static_cast<unsigned>(shape.rows ? std::to_string(*shape.rows).size() : 7);
      const auto [count, df, tf, idf] = factor_names;
      columns_.insert(columns_.end(), {{count, Kind::integer, 5},
                                       {df, Kind::integer, df_width},
                                       {tf, Kind::number, weight_width},
                                       {idf, Kind::number, weight_width}});
    }
    for (const ShownColumn& shown : style_.shown) {
      columns_.push_back(
          {shown.name, shown.field ? Kind::name : Kind::text, shown.field ? 20 : style_.width});
    }
    columns_ = fit_columns(columns_, style_.width);
    if (shape.rows == 0U) return;
    Sink sink(channel_);
    TablePrinter(sink, columns_, style_.colour).header();
    sink.flush();
  }

  std::unique_ptr<RowEncoder> make_encoder(LaneSinks& sinks) override {
    return std::make_unique<TableEncoder>(sinks.add(channel_), columns_, style_, marker_.get());
  }

 private:
  TableColumn id_column(const Shape& shape) const {
    constexpr std::size_t tweet_id_digits = 19;
    const std::size_t id_bytes = shape.longest_id.value_or(tweet_id_digits);
    const std::size_t digits = std::to_string(shape.last_number.value_or(0)).size();
    const std::size_t width = std::min<std::size_t>(std::max(id_bytes, digits), style_.width);
    return {"doc", id_bytes == 0 ? TableColumn::Kind::integer : TableColumn::Kind::name,
            static_cast<unsigned>(width)};
  }

  OutputStyle style_;
  Channel channel_;
  std::vector<TableColumn> columns_;
  std::unique_ptr<TermMarker> marker_;
};

}  // namespace

OutputFormat table_format() {
  return {"table", {}, make_formatter<TableFormat>, write_listing_as_table};
}

}  // namespace tfidf
