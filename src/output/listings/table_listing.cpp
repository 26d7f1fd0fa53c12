#include "output/listings/table_listing.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "output/terminal/table_printer.hpp"

namespace tfidf {
namespace {

/// What a column's values need.
struct ColumnExtent {
  unsigned width = 0;
  double largest = 0;
};

std::vector<TableColumn> table_columns(const Listing& listing,
                                       const std::vector<ColumnExtent>& extents) {
  using Kind = ListingColumn::Kind;
  constexpr unsigned widest_name = 40;
  constexpr unsigned bar_width = 12;
  std::vector<TableColumn> columns;
  for (std::size_t index = 0; index < extents.size(); ++index) {
    const auto& [name, kind] = listing.columns[index];
    const unsigned width = extents[index].width;
    if (kind == Kind::score) {
      columns.push_back({name, TableColumn::Kind::number, width});
      columns.push_back({"", TableColumn::Kind::bar, bar_width});
    } else if (kind == Kind::integer) {
      columns.push_back({name, TableColumn::Kind::integer, width});
    } else if (kind == Kind::text) {
      columns.push_back({name, TableColumn::Kind::text, width});
    } else {
      columns.push_back({name, TableColumn::Kind::name, std::min(width, widest_name)});
    }
  }
  return columns;
}

double score_in(const ListingValue& value) {
  const auto* score = std::get_if<double>(&value);
  return score != nullptr ? *score : 0;
}

}  // namespace

void write_listing_as_table(const Listing& listing, const OutputStyle& style, OutputFile& file) {
  const NumberFormat numbers(style.precision, style.float32);
  const auto text_of = [&](const ListingValue& value) -> std::string {
    if (const auto* integer = std::get_if<std::uint64_t>(&value)) return std::to_string(*integer);
    if (const auto* number = std::get_if<double>(&value)) return numbers.spell(*number);
    return {};
  };
  std::string figures;
  const auto view_of = [&](const ListingValue& value) -> std::string_view {
    const auto* text = std::get_if<std::string_view>(&value);
    return text != nullptr ? *text : (figures = text_of(value));
  };

  std::vector<ColumnExtent> extents(listing.columns.size());
  if (listing.live) {
    // Rows that are yet to come cannot be measured, so the text takes what the others leave.
    constexpr unsigned usual_width = 7;
    for (std::size_t index = 0; index < extents.size(); ++index) {
      const bool is_text = listing.columns[index].kind == ListingColumn::Kind::text;
      extents[index].width = is_text ? style.width : usual_width;
    }
  } else {
    TextFitter fitter;
    bool empty = true;
    listing.rows([&](ListingRow row) {
      empty = false;
      for (std::size_t index = 0; index < extents.size(); ++index) {
        ColumnExtent& extent = extents[index];
        extent.width = std::max(extent.width, fitter.fit(view_of(row[index]), style.width).width);
        extent.largest = std::max(extent.largest, score_in(row[index]));
      }
    });
    if (empty) return;
  }

  Channel channel(file);
  Sink sink(channel);
  TablePrinter printer(sink, fit_columns(table_columns(listing, extents), style.width),
                       style.colour);
  printer.header();
  listing.rows([&](ListingRow row) {
    printer.line();
    for (std::size_t index = 0; index < extents.size(); ++index) {
      printer.cell(view_of(row[index]));
      if (listing.columns[index].kind == ListingColumn::Kind::score) {
        printer.bar(score_in(row[index]), extents[index].largest);
      }
    }
    printer.end();
    if (listing.live) sink.flush();
  });
  sink.flush();
}

}  // namespace tfidf
