// `jsonl`: an object for each document.
#include "output/cells/escaper.hpp"
#include "output/cells/shown_cells.hpp"
#include "output/format.hpp"
#include "output/listings/line_listing.hpp"

namespace tfidf {
namespace {

class JsonlEncoder final : public RowEncoder {
 public:
  JsonlEncoder(Sink& sink, const Escaper& escaper, const NumberFormat& numbers,
               std::span<const ShownColumn> shown)
      : sink_(sink), escaper_(escaper), numbers_(numbers), texts_(escaper), shown_(shown) {}

  void start_batch(std::span<const BatchTerm> terms) override { texts_.reset(terms); }

  void write(const Row& row, std::span<const BatchTerm> /*terms*/) override {
    sink_.put(row.id ? R"({"doc":")" : R"({"doc":)");
    escaper_.write_id(sink_, row);
    sink_.put(row.id ? R"(","weights":{)" : R"(,"weights":{)");
    char* out = sink_.cursor();
    for (const Cell& cell : row.cells) {
      out = sink_.ready(out);
      *out++ = '"';
      out = texts_.write(sink_, out, cell.term);
      *out++ = '"';
      *out++ = ':';
      out = numbers_.write(out, cell.weight);
      *out++ = ',';
    }
    sink_.set_cursor(row.cells.empty() ? out : out - 1);
    if (shown_.empty()) return sink_.put("}}\n");
    sink_.put('}');
    for (const ShownColumn& column : shown_) {
      sink_.put(",\"");
      escaper_.write(sink_, column.name);
      const auto value = column.value_in(row.text, row.fields);
      sink_.put(value ? "\":\"" : "\":null");
      if (!value) continue;
      escaper_.write(sink_, *value);
      sink_.put('"');
    }
    sink_.put("}\n");
  }

 private:
  Sink& sink_;
  const Escaper& escaper_;
  NumberFormat numbers_;
  TermTexts texts_;
  std::span<const ShownColumn> shown_;
};

class JsonlFormat final : public Formatter {
 public:
  JsonlFormat(const OutputStyle& style, OutputFile& file)
      : channel_(file),
        escaper_(Escaping::json, file),
        numbers_(style.precision, style.float32),
        shown_(columns_after({"doc", "weights"}, style.shown)) {}

  std::unique_ptr<RowEncoder> make_encoder(LaneSinks& sinks) override {
    return std::make_unique<JsonlEncoder>(sinks.add(channel_), escaper_, numbers_, shown_);
  }

 private:
  Channel channel_;
  Escaper escaper_;
  NumberFormat numbers_;
  std::vector<ShownColumn> shown_;
};

}  // namespace

OutputFormat jsonl_format() {
  return {"jsonl",
          {".jsonl", ".ndjson", ".json"},
          make_formatter<JsonlFormat>,
          write_listing_as<Escaping::json>};
}

}  // namespace tfidf
