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
    char* out = sink_.cursor();
    for (const Cell& cell : row.cells) {
      out = sink_.ready(out);
      *out++ = '"';
      out = texts_.write(sink_, out, cell.term);
      *out++ = '"';
      *out++ = ':';
      out = style_.numbers.write(out, cell.weight);
      *out++ = ',';
    }
    sink_.set_cursor(row.cells.empty() ? out : out - 1);
    if (style_.shown.empty()) return sink_.put("}}\n");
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
