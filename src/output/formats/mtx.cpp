// `mtx`: a MatrixMarket coordinate file. Its header gives the numbers of rows and weights. If those
// are not known in advance, the body waits in a parked `Channel` until the end.
#include <fmt/format.h>

#include <optional>

#include "output/format.hpp"
#include "output/io/output_file.hpp"
#include "weights/column_sorter.hpp"

namespace tfidf {
namespace {

class MtxFormat final : public Formatter {
 public:
  MtxFormat(const OutputStyle& style, OutputFile& file)
      : file_(file), numbers_(style.precision, style.float32) {}

  void begin(const Shape& shape, const WriterRoom& room) override {
    columns_ = shape.columns;
    if (shape.rows && shape.cells) {
      promised_ = {*shape.rows, *shape.cells};
      write_header(promised_);
      body_.emplace(file_);
    } else {
      body_.emplace(room.shared_bytes, room.temp);
    }
  }

  std::unique_ptr<RowEncoder> make_encoder(LaneSinks& sinks) override {
    return encoder_of([this, &sink = sinks.add(*body_), sorter = ColumnSorter()](
                          const Row& row, std::span<const BatchTerm> terms) mutable {
      std::array<char, number_room> number{};
      const std::size_t size = write_integer(number.data(), row.index + 1) - number.data();
      char* out = sink.cursor();
      for (const auto& [column, weight] : sorter.sort(row.cells, terms)) {
        out = sink.ready(out);
        std::memcpy(out, number.data(), number.size());
        out += size;
        *out++ = ' ';
        out = write_integer(out, column + 1);
        *out++ = ' ';
        out = numbers_.write(out, weight);
        *out++ = '\n';
      }
      sink.set_cursor(out);
    });
  }

  void finish(const Totals& totals) override {
    if (!body_->is_parked()) return check_promise(promised_.cells, totals.cells);
    write_header(totals);
    body_->replay([&](std::string_view piece) { file_.write(piece); });
  }

 private:
  void write_header(const Totals& totals) {
    file_.write(fmt::format("%%MatrixMarket matrix coordinate real general\n{} {} {}\n",
                            totals.rows, columns_, totals.cells));
  }

  OutputFile& file_;
  NumberFormat numbers_;
  std::optional<Channel> body_;
  std::uint64_t columns_ = 0;
  Totals promised_;
};

}  // namespace

OutputFormat mtx_format() {
  return {.name = "mtx",
          .extensions = {".mtx"},
          .make_formatter = make_formatter<MtxFormat>,
          .has_columns = true,
          .is_matrix = true};
}

}  // namespace tfidf
