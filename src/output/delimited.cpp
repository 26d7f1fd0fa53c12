// `tsv` and `csv`: a line for each weight.
#include "output/escaper.hpp"
#include "output/format.hpp"
#include "output/output_file.hpp"

namespace tfidf {
namespace {

class DelimitedEncoder final : public RowEncoder {
 public:
  DelimitedEncoder(Sink& sink, const Escaper& escaper, const NumberFormat& numbers, char separator)
      : sink_(sink), escaper_(escaper), numbers_(numbers), texts_(escaper), separator_(separator) {}

  void start_batch(std::span<const BatchTerm> terms) override { texts_.reset(terms); }

  void write(const Row& row, std::span<const BatchTerm> /*terms*/) override {
    std::array<char, number_room> id{};
    if (row.id && (row.id->size() > id.size() || !escaper_.is_plain(*row.id))) {
      return write_lines(row.cells, [&](char* out) {
        sink_.set_cursor(out);
        escaper_.write_id(sink_, row);
        return sink_.ready(sink_.cursor());
      });
    }
    const std::size_t size = row.id ? row.id->copy(id.data(), id.size())
                                    : write_integer(id.data(), row.number) - id.data();
    write_lines(row.cells, [id, size](char* out) {
      std::memcpy(out, id.data(), id.size());
      return out + size;
    });
  }

 private:
  template <class WriteId>
  void write_lines(std::span<const Cell> cells, WriteId write_id) {
    Sink& sink = sink_;  // locals, since a store through `out` could alias any member
    const char separator = separator_;
    char* out = sink.cursor();
    for (const Cell& cell : cells) {
      out = write_id(sink.ready(out));
      *out++ = separator;
      out = texts_.write(sink, out, cell.term);
      *out++ = separator;
      out = numbers_.write(out, cell.weight);
      *out++ = '\n';
    }
    sink.set_cursor(out);
  }

  Sink& sink_;
  const Escaper& escaper_;
  NumberFormat numbers_;
  TermTexts texts_;
  char separator_;
};

class DelimitedFormat final : public Formatter {
 public:
  DelimitedFormat(const OutputStyle& style, OutputFile& file)
      : csv_(style.format == OutputFormat::csv),
        file_(file),
        channel_(file),
        escaper_(csv_ ? Escaping::csv : Escaping::tsv, file),
        numbers_(style.precision, style.float32) {}

  void begin(const Shape& /*shape*/, const WriterRoom& /*room*/) override {
    if (csv_) file_.write("doc,term,weight\n");
  }

  std::unique_ptr<RowEncoder> make_encoder(LaneSinks& sinks) override {
    return std::make_unique<DelimitedEncoder>(sinks.add(channel_), escaper_, numbers_,
                                              csv_ ? ',' : '\t');
  }

 private:
  bool csv_;
  OutputFile& file_;
  Channel channel_;
  Escaper escaper_;
  NumberFormat numbers_;
};

}  // namespace

std::unique_ptr<Formatter> make_delimited_format(const OutputStyle& style, OutputFile& file) {
  return std::make_unique<DelimitedFormat>(style, file);
}

}  // namespace tfidf
