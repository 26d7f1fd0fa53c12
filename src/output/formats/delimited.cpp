// `tsv` and `csv`: a line for each weight.
#include "output/cells/fractions.hpp"
#include "output/cells/line_break.hpp"
#include "output/cells/line_style.hpp"
#include "output/format.hpp"
#include "output/io/output_file.hpp"
#include "output/listings/line_listing.hpp"
#include "support/prefetch.hpp"

namespace tfidf {
namespace {

class DelimitedEncoder final : public RowEncoder {
 public:
  DelimitedEncoder(Sink& sink, const LineStyle& style)
      : sink_(sink),
        style_(style),
        numbers_(style.numbers),
        texts_(style.escaper),
        weight_opening_{style.separator} {
    Fractions::opening.copy(&weight_opening_[1], Fractions::opening.size());
  }

  void start_batch(std::span<const BatchTerm> terms) override { texts_.reset(terms); }

  void write(const Row& row, std::span<const BatchTerm> terms) override {
    if (!style_.shown.empty() || style_.explain ||
        (row.id && (row.id->size() > LineBreak::longest_id || !style_.escaper.is_plain(*row.id)))) {
      for (const Cell& cell : row.cells) {
        style_.escaper.write_id(sink_, row);
        sink_.put(style_.separator);
        sink_.set_cursor(write_term_and_weight(sink_.ready(sink_.cursor()), cell));
        if (style_.explain) write_factors(row.factors[&cell - row.cells.data()]);
        style_.end_line(sink_, row);
      }
      return;
    }
    const LineBreak line_break(row, style_.separator);
    if (std::exchange(next_row_, row.index + 1) != row.index) prepared_ = used_ = 0;
    for (std::span<const Cell> rest = row.cells; !rest.empty();) {
      auto cells = rest.first(std::min(lines_at_once, rest.size()));
      if (numbers_.is_default()) {
        if (used_ == prepared_) prepare_fractions({rest.data(), rest.size() + row.cells_ahead});
        cells = cells.first(std::min(cells.size(), prepared_ - used_));
        write_quickly(line_break, cells, terms);
      } else {
        write_lines(line_break, cells);
      }
      rest = rest.subspan(cells.size());
    }
  }

 private:
  // This many lines with short terms fit in the room that one `Sink::ready` gives.
  static constexpr std::size_t lines_at_once = 96;
  static_assert((lines_at_once + 1) * (2 * number_room + sizeof(Key) + 1) <= Sink::stride);

  char* write_term_and_weight(char* out, const Cell& cell) const {
    out = texts_.write(sink_, out, cell.term);
    *out++ = style_.separator;
    return numbers_.write(out, cell.weight);
  }

  void write_factors(const WeightFactors& factors) {
    char* out = sink_.ready(sink_.cursor());
    for (const std::uint64_t integer : {factors.count, factors.df}) {
      *out++ = style_.separator;
      out = write_integer(out, integer);
    }
    for (const double number : {factors.tf, factors.idf}) {
      *out++ = style_.separator;
      out = numbers_.write(out, number);
    }
    sink_.set_cursor(out);
  }

  void write_lines(const LineBreak& line_break, std::span<const Cell> cells) {
    char* out = sink_.ready(sink_.cursor());
    for (const Cell& cell : cells) {
      out = write_term_and_weight(line_break.open(out), cell);
      *out++ = '\n';
    }
    sink_.set_cursor(out);
  }

  void prepare_fractions(std::span<const Cell> cells) {
    used_ = 0;
    prepared_ = std::min(cells.size(), Fractions::capacity);
    fractions_.prepare(cells.first(prepared_));
  }

  // This is not inlined in `write`, where its loop would run out of registers.
  [[gnu::noinline]] void write_quickly(const LineBreak& row_break, std::span<const Cell> cells,
                                       std::span<const BatchTerm> terms) {
    // Members are copied to locals. The compiler must otherwise reload them after each store
    // through `out`, which could alias anything.
    const LineBreak line_break = row_break;
    const auto weight_opening = weight_opening_;
    const std::uint8_t* const plain_sizes = texts_.plain_sizes();
    std::size_t fraction = std::exchange(used_, used_ + cells.size());
    char* out = line_break.open(sink_.ready(sink_.cursor()));
    for (const Cell& cell : cells) {
      fetch_ahead(out + 1024);
      const std::uint32_t term = cell.term;
      const std::size_t size = plain_sizes[term];
      if (size == TermTexts::unprepared) [[unlikely]] {
        out = texts_.write_slowly(sink_, out, term);
      } else {
        std::memcpy(out, &terms[term].key, sizeof(Key));
        out += size;
      }
      std::memcpy(out++, weight_opening.data(), weight_opening.size());
      if (fractions_.has(fraction)) [[likely]] {
        out = fractions_.complete(out, fraction);
      } else {
        out = write_other_weight(out, cell.weight);
      }
      out = line_break.write(out);
      ++fraction;
    }
    sink_.set_cursor(line_break.close(out));
  }

  [[gnu::noinline]] char* write_other_weight(char* out, double weight) const {
    return numbers_.write(out, weight);
  }

  Sink& sink_;
  const LineStyle& style_;
  NumberFormat numbers_;  ///< a copy, which the inner loops reach without a further pointer
  TermTexts texts_;
  std::array<char, 8> weight_opening_;

  /// Fractions are prepared ahead, for the cells of `next_row_` and of the rows that follow it.
  Fractions fractions_;
  std::size_t prepared_ = 0;
  std::size_t used_ = 0;
  std::uint64_t next_row_ = 0;
};

template <Escaping syntax>
class DelimitedFormat final : public Formatter {
 public:
  DelimitedFormat(const OutputStyle& style, OutputFile& file)
      : channel_(file),
        style_(syntax, style, file, {"doc", "term", "weight"}),
        has_bom_(style.csv_bom) {}

  void begin(const Shape& /*shape*/, const WriterRoom& /*room*/) override {
    if (syntax != Escaping::csv) return;
    Sink header(channel_);
    if (has_bom_) header.put(csv_byte_order_mark);
    header.put("doc,term,weight");
    if (style_.explain) {
      for (const std::string_view name : factor_names) {
        header.put(',');
        header.put(name);
      }
    }
    style_.end_header(header);
  }

  std::unique_ptr<RowEncoder> make_encoder(LaneSinks& sinks) override {
    return std::make_unique<DelimitedEncoder>(sinks.add(channel_), style_);
  }

 private:
  Channel channel_;
  LineStyle style_;
  bool has_bom_;
};

}  // namespace

OutputFormat tsv_format() {
  return {"tsv",
          {".tsv"},
          make_formatter<DelimitedFormat<Escaping::tsv>>,
          write_listing_as<Escaping::tsv>};
}

OutputFormat csv_format() {
  return {"csv",
          {".csv"},
          make_formatter<DelimitedFormat<Escaping::csv>>,
          write_listing_as<Escaping::csv>};
}

}  // namespace tfidf
