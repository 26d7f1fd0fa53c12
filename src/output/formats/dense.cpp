// `dense`: a tab-separated line for each document, with a cell for every term.
#include "output/cells/escaper.hpp"
#include "output/cells/shown_cells.hpp"
#include "output/format.hpp"
#include "weights/column_sorter.hpp"

namespace tfidf {
namespace {

class DenseEncoder final : public RowEncoder {
 public:
  DenseEncoder(Sink& sink, const Escaper& escaper, const NumberFormat& numbers,
               std::uint64_t columns, std::span<const ShownColumn> shown)
      : sink_(sink), escaper_(escaper), numbers_(numbers), columns_(columns), shown_(shown) {
    for (std::size_t i = 0; i < zeros_at_once; ++i) zeros_ += "\t0";
  }

  void write(const Row& row, std::span<const BatchTerm> terms) override {
    escaper_.write_id(sink_, row);
    std::uint64_t next_column = 0;
    for (const auto& [column, weight] : sorter_.sort(row.cells, terms)) {
      write_zeros(column - next_column);
      sink_.put('\t');
      sink_.set_cursor(numbers_.write(sink_.ready(sink_.cursor()), weight));
      next_column = column + 1;
    }
    write_zeros(columns_ - next_column);
    write_shown_cells(sink_, escaper_, '\t', shown_, row);
    sink_.put('\n');
  }

 private:
  static constexpr std::uint64_t zeros_at_once = 4096;

  void write_zeros(std::uint64_t count) {
    while (count > 0) {
      const std::uint64_t now = std::min(count, zeros_at_once);
      sink_.put({zeros_.data(), 2 * now});
      count -= now;
    }
  }

  Sink& sink_;
  const Escaper& escaper_;
  NumberFormat numbers_;
  std::uint64_t columns_;
  std::span<const ShownColumn> shown_;
  ColumnSorter sorter_;
  std::string zeros_;
};

class DenseFormat final : public Formatter {
 public:
  DenseFormat(const OutputStyle& style, OutputFile& file)
      : channel_(file),
        escaper_(Escaping::tsv, file),
        numbers_(style.precision, style.float32),
        shown_(columns_after({"doc"}, style.shown)) {}

  void begin(const Shape& shape, const WriterRoom& /*room*/) override {
    columns_ = shape.columns;
    Sink header(channel_);
    header.put("doc");
    shape.for_each_column([&](const VocabularyEntry& column) {
      header.put('\t');
      escaper_.write(header, column.term);
    });
    write_shown_names(header, escaper_, '\t', shown_);
    header.put('\n');
    header.flush();
  }

  std::unique_ptr<RowEncoder> make_encoder(LaneSinks& sinks) override {
    return std::make_unique<DenseEncoder>(sinks.add(channel_), escaper_, numbers_, columns_,
                                          shown_);
  }

 private:
  Channel channel_;
  Escaper escaper_;
  NumberFormat numbers_;
  std::vector<ShownColumn> shown_;
  std::uint64_t columns_ = 0;
};

}  // namespace

OutputFormat dense_format() {
  return {.name = "dense", .make_formatter = make_formatter<DenseFormat>, .has_columns = true};
}

}  // namespace tfidf
