// `tsv` and `csv`: a line for each weight.
#include "output/escaper.hpp"
#include "output/format.hpp"
#include "output/fractions.hpp"
#include "output/output_file.hpp"

namespace tfidf {
namespace {

class DelimitedEncoder final : public RowEncoder {
 public:
  DelimitedEncoder(Sink& sink, const Escaper& escaper, const NumberFormat& numbers, char separator)
      : sink_(sink), escaper_(escaper), numbers_(numbers), texts_(escaper), separator_(separator) {}

  void start_batch(std::span<const BatchTerm> terms) override { texts_.reset(terms); }

  void write(const Row& row, std::span<const BatchTerm> terms) override {
    if (row.id && (row.id->size() >= number_room || !escaper_.is_plain(*row.id))) {
      for (const Cell& cell : row.cells) {
        escaper_.write_id(sink_, row);
        sink_.put(separator_);
        sink_.set_cursor(write_term_and_weight(sink_.ready(sink_.cursor()), cell));
      }
      return;
    }
    Opening opening;
    opening.size = row.id ? row.id->copy(opening.bytes.data(), number_room)
                          : write_integer(opening.bytes.data(), row.number) - opening.bytes.data();
    opening.bytes[opening.size++] = separator_;
    for (std::size_t first = 0; first < row.cells.size(); first += lines_at_once) {
      const auto cells =
          row.cells.subspan(first, std::min(lines_at_once, row.cells.size() - first));
      if (numbers_.is_default()) {
        write_quickly(opening, cells, terms);
      } else {
        write_lines(opening, cells);
      }
    }
  }

 private:
  /// The id and the separator, which start every line of a row.
  struct Opening {
    std::array<char, number_room> bytes{};
    std::size_t size = 0;

    char* write(char* out) const {
      std::memcpy(out, bytes.data(), bytes.size());
      return out + size;
    }
  };

  // So many lines with short terms fit the room that a sink gives at a time.
  static constexpr std::size_t lines_at_once = 24;
  static_assert(lines_at_once * (2 * number_room + sizeof(Key) + 1) <= Sink::stride);
  static_assert(lines_at_once <= Fractions::capacity);

  char* write_term_and_weight(char* out, const Cell& cell) const {
    out = texts_.write(sink_, out, cell.term);
    *out++ = separator_;
    out = numbers_.write(out, cell.weight);
    *out++ = '\n';
    return out;
  }

  void write_lines(const Opening& opening, std::span<const Cell> cells) {
    char* out = sink_.ready(sink_.cursor());
    for (const Cell& cell : cells) out = write_term_and_weight(opening.write(out), cell);
    sink_.set_cursor(out);
  }

  void write_quickly(const Opening& row_opening, std::span<const Cell> cells,
                     std::span<const BatchTerm> terms) {
    Fractions fractions;
    fractions.prepare(cells);
    // Locals, since a store through `out` could alias anything else.
    const Opening opening = row_opening;
    const char separator = separator_;
    const std::uint8_t* const plain_sizes = texts_.plain_sizes();
    char* out = sink_.ready(sink_.cursor());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::uint32_t term = cells[i].term;
      const std::size_t size = plain_sizes[term];
      out = opening.write(out);
      if (size == TermTexts::unprepared) [[unlikely]] {
        out = texts_.write(sink_, out, term);
      } else {
        std::memcpy(out, &terms[term].key, sizeof(Key));
        out += size;
      }
      *out++ = separator;
      if (fractions.has(i)) [[likely]] {
        out = fractions.write(out, i);
      } else {
        out = write_other_weight(out, cells[i].weight);
      }
      *out++ = '\n';
    }
    sink_.set_cursor(out);
  }

  [[gnu::noinline]] char* write_other_weight(char* out, double weight) const {
    return numbers_.write(out, weight);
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
