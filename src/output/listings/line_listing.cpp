#include "output/listings/line_listing.hpp"

#include <vector>

namespace tfidf {
namespace {

class LineListingWriter {
 public:
  LineListingWriter(Escaping syntax, const OutputStyle& style, OutputFile& file)
      : json_(syntax == Escaping::json),
        separator_(syntax == Escaping::tsv ? '\t' : ','),
        escaper_(syntax, file, style.csv_verbatim),
        numbers_(style.precision, style.float32),
        channel_(file),
        sink_(channel_) {
    if (syntax == Escaping::csv && style.csv_bom) sink_.put(csv_byte_order_mark);
  }

  void write_line(std::span<const ListingColumn> columns, ListingRow row) {
    if (json_) sink_.put('{');
    for (std::size_t index = 0; index < columns.size(); ++index) {
      if (index > 0) sink_.put(separator_);
      if (json_) {
        write_text(columns[index].name);
        sink_.put(':');
      }
      write_value(row[index]);
    }
    if (json_) sink_.put('}');
    sink_.put('\n');
  }

  void flush() { sink_.flush(); }

 private:
  void write_text(std::string_view text) {
    if (json_) sink_.put('"');
    escaper_.write(sink_, text);
    if (json_) sink_.put('"');
  }

  void write_value(const ListingValue& value) {
    if (const auto* text = std::get_if<std::string_view>(&value)) {
      write_text(*text);
    } else if (const auto* integer = std::get_if<std::uint64_t>(&value)) {
      sink_.put_integer(*integer);
    } else if (const auto* number = std::get_if<double>(&value)) {
      sink_.set_cursor(numbers_.write(sink_.ready(sink_.cursor()), *number));
    } else if (json_) {
      sink_.put("null");
    }
  }

  bool json_;
  char separator_;
  Escaper escaper_;
  NumberFormat numbers_;
  Channel channel_;
  Sink sink_;
};

}  // namespace

void write_listing_as_lines(Escaping syntax, const Listing& listing, const OutputStyle& style,
                            OutputFile& file) {
  LineListingWriter writer(syntax, style, file);
  if (syntax == Escaping::csv) {
    std::vector<ListingValue> names;
    names.reserve(listing.columns.size());
    for (const ListingColumn& column : listing.columns) names.emplace_back(column.name);
    writer.write_line(listing.columns, names);
  }
  listing.rows([&](ListingRow row) {
    writer.write_line(listing.columns, row);
    if (listing.live) writer.flush();
  });
  writer.flush();
}

}  // namespace tfidf
