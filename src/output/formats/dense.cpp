// `dense`: a tab-separated line for each document, with a cell for every term.
#include "output/cells/line_style.hpp"
#include "output/format.hpp"
#include "weights/column_sorter.hpp"

namespace tfidf {
namespace {

class DenseFormat final : public Formatter {
 public:
  DenseFormat(const OutputStyle& style, OutputFile& file)
      : channel_(file), style_(Escaping::tsv, style, file, {"doc"}) {
    for (std::size_t i = 0; i < zeros_at_once; ++i) zeros_ += "\t0";
  }

  void begin(const Shape& shape, const WriterRoom& /*room*/) override {
    columns_ = shape.columns;
    Sink header(channel_);
    header.put("doc");
    shape.for_each_column([&](const VocabularyEntry& column) {
      header.put('\t');
      style_.escaper.write(header, column.term);
    });
    style_.end_header(header);
  }

  std::unique_ptr<RowEncoder> make_encoder(LaneSinks& sinks) override {
    return encoder_of([this, &sink = sinks.add(channel_), sorter = ColumnSorter()](
                          const Row& row, std::span<const BatchTerm> terms) mutable {
      style_.escaper.write_id(sink, row);
      std::uint64_t next_column = 0;
      for (const auto& [column, weight] : sorter.sort(row.cells, terms)) {
        write_zeros(sink, column - next_column);
        sink.put('\t');
        sink.set_cursor(style_.numbers.write(sink.ready(sink.cursor()), weight));
        next_column = column + 1;
      }
      write_zeros(sink, columns_ - next_column);
      style_.end_line(sink, row);
    });
  }

 private:
  static constexpr std::uint64_t zeros_at_once = 4096;

  void write_zeros(Sink& sink, std::uint64_t count) const {
    for (std::uint64_t done = 0; done < count; done += zeros_at_once) {
      sink.put({zeros_.data(), 2 * std::min(count - done, zeros_at_once)});
    }
  }

  Channel channel_;
  LineStyle style_;
  std::string zeros_;
  std::uint64_t columns_ = 0;
};

}  // namespace

OutputFormat dense_format() {
  return {.name = "dense", .make_formatter = make_formatter<DenseFormat>, .has_columns = true};
}

}  // namespace tfidf
