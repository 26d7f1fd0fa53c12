// `jsonl`: an object for each document.
#include "output/cells/line_style.hpp"
#include "output/format.hpp"
#include "output/listings/line_listing.hpp"

namespace tfidf {
namespace {

class JsonlEncoder final : public RowEncoder {
 public:
  JsonlEncoder(Sink& sink, const LineStyle& style)
      : sink_(sink), style_(style), texts_(style.escaper) {}

  void start_batch(std::span<const BatchTerm> terms) override { texts_.reset(terms); }

  void write(const Row& row, std::span<const BatchTerm> /*terms*/) override {
    sink_.put(row.id ? R"({"doc":")" : R"({"doc":)");
    style_.escaper.write_id(sink_, row);
    sink_.put(row.id ? R"(","weights":{)" : R"(,"weights":{)");
    write_by_term(row, [&](char* out, std::size_t at) {
      return style_.numbers.write(out, row.cells[at].weight);
    });
    if (style_.shown.empty() && !style_.explain) return sink_.put("}}\n");
    if (style_.explain) write_factors(row);
    sink_.put('}');
    for (const ShownColumn& column : style_.shown) {
      sink_.put(",\"");
      style_.escaper.write(sink_, column.name);
      const auto value = column.value_in(row.text, row.fields);
      sink_.put(value ? "\":\"" : "\":null");
      if (!value) continue;
      style_.escaper.write(sink_, *value);
      sink_.put('"');
    }
    sink_.put("}\n");
  }

 private:
  /// The members of an object, without its braces. `write_value` gets the index of each cell.
  template <class WriteValue>
  void write_by_term(const Row& row, WriteValue write_value) {
    char* out = sink_.cursor();
    for (std::size_t at = 0; at < row.cells.size(); ++at) {
      out = sink_.ready(out);
      *out++ = '"';
      out = texts_.write(sink_, out, row.cells[at].term);
      *out++ = '"';
      *out++ = ':';
      out = write_value(out, at);
      *out++ = ',';
    }
    sink_.set_cursor(row.cells.empty() ? out : out - 1);
  }

  /// Each object closes the one before it, and the last is left open.
  void write_factors(const Row& row) {
    const std::span<const WeightFactors> factors = row.factors;
    const NumberFormat& numbers = style_.numbers;
    sink_.put(R"(},"count":{)");
    write_by_term(row,
                  [&](char* out, std::size_t at) { return write_integer(out, factors[at].count); });
    sink_.put(R"(},"df":{)");
    write_by_term(row,
                  [&](char* out, std::size_t at) { return write_integer(out, factors[at].df); });
    sink_.put(R"(},"tf":{)");
    write_by_term(row,
                  [&](char* out, std::size_t at) { return numbers.write(out, factors[at].tf); });
    sink_.put(R"(},"idf":{)");
    write_by_term(row,
                  [&](char* out, std::size_t at) { return numbers.write(out, factors[at].idf); });
  }

  Sink& sink_;
  const LineStyle& style_;
  TermTexts texts_;
};

class JsonlFormat final : public Formatter {
 public:
  JsonlFormat(const OutputStyle& style, OutputFile& file)
      : channel_(file), style_(Escaping::json, style, file, {"doc", "weights"}) {}

  std::unique_ptr<RowEncoder> make_encoder(LaneSinks& sinks) override {
    return std::make_unique<JsonlEncoder>(sinks.add(channel_), style_);
  }

 private:
  Channel channel_;
  LineStyle style_;
};

}  // namespace

OutputFormat jsonl_format() {
  return {"jsonl",
          {".jsonl", ".ndjson", ".json"},
          make_formatter<JsonlFormat>,
          write_listing_as<Escaping::json>};
}

}  // namespace tfidf
