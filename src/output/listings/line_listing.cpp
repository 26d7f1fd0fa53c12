#include "output/listings/line_listing.hpp"

#include <deque>
#include <exception>
#include <optional>
#include <vector>

#include "output/cells/line_style.hpp"
#include "support/monitor.hpp"

namespace tfidf {
namespace {

class LineListingWriter {
 public:
  LineListingWriter(Escaping syntax, const OutputStyle& style, OutputFile& file,
                    std::size_t capacity)
      : json_(syntax == Escaping::json),
        style_(syntax, style, file),
        channel_(file),
        sink_(channel_, capacity) {}

  void write_line(std::span<const ListingColumn> columns, ListingRow row) {
    if (json_) sink_.put('{');
    for (std::size_t index = 0; index < columns.size(); ++index) {
      if (index > 0) sink_.put(style_.separator);
      if (json_) {
        write_text(columns[index].name);
        sink_.put(':');
      }
      write_value(row[index]);
    }
    if (json_) sink_.put('}');
    sink_.put('\n');
  }

  Sink& sink() { return sink_; }

 private:
  void write_text(std::string_view text) {
    if (json_) sink_.put('"');
    style_.escaper.write(sink_, text);
    if (json_) sink_.put('"');
  }

  void write_value(const ListingValue& value) {
    if (const auto* text = std::get_if<std::string_view>(&value)) {
      write_text(*text);
    } else if (const auto* integer = std::get_if<std::uint64_t>(&value)) {
      sink_.put_integer(*integer);
    } else if (const auto* number = std::get_if<double>(&value)) {
      sink_.set_cursor(style_.numbers.write(sink_.ready(sink_.cursor()), *number));
    } else if (json_) {
      sink_.put("null");
    }
  }

  bool json_;
  LineStyle style_;
  Channel channel_;
  Sink sink_;
};

/// Formats several parts of a listing at once. The first part is written as it is formatted, and
/// each of the others is held in its own sink until its turn. If a held part fills its sink or
/// fails, it stops, and continues from the same row in its turn. A real error is therefore thrown
/// again, after all the rows before it have been written.
void write_in_parts(Escaping syntax, const Listing& listing, const OutputStyle& style,
                    OutputFile& file) {
  std::deque<LineListingWriter> writers;
  writers.emplace_back(syntax, style, file, Sink::usual_capacity);
  listing.parts([&](const Parts<ListingRow>& parts) {
    while (writers.size() < parts.count) {
      writers.emplace_back(syntax, style, file, Listing::part_memory - Sink::stride);
    }
    std::vector<std::optional<std::size_t>> stopped_after(parts.count);
    in_parallel(parts.count, [&](std::size_t part) {
      LineListingWriter& writer = writers[part];
      if (part > 0) writer.sink().hold();
      std::size_t written = 0;
      try {
        parts.walk(part, [&](ListingRow row) {
          writer.write_line(listing.columns, row);
          writer.sink().mark();
          ++written;
        });
      } catch (const std::exception&) {
        if (part == 0) throw;
        writer.sink().return_to_mark();
        stopped_after[part] = written;
      }
    });
    for (std::size_t part = 0; part < parts.count; ++part) {
      LineListingWriter& writer = writers[part];
      writer.sink().flush();
      const std::optional<std::size_t> written = stopped_after[part];
      if (!written) continue;
      std::size_t seen = 0;
      parts.walk(part, [&](ListingRow row) {
        if (++seen > *written) writer.write_line(listing.columns, row);
      });
      writer.sink().flush();
    }
  });
}

}  // namespace

void write_listing_as_lines(Escaping syntax, const Listing& listing, const OutputStyle& style,
                            OutputFile& file) {
  LineListingWriter writer(syntax, style, file, Sink::usual_capacity);
  if (syntax == Escaping::csv) {
    if (style.csv_bom) writer.sink().put(csv_byte_order_mark);
    std::vector<ListingValue> names;
    names.reserve(listing.columns.size());
    for (const ListingColumn& column : listing.columns) names.emplace_back(column.name);
    writer.write_line(listing.columns, names);
  }
  if (listing.parts) {
    writer.sink().flush();
    return write_in_parts(syntax, listing, style, file);
  }
  listing.rows([&](ListingRow row) {
    writer.write_line(listing.columns, row);
    if (listing.live) writer.sink().flush();
  });
  writer.sink().flush();
}

}  // namespace tfidf
