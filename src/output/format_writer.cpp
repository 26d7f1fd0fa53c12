// Takes batches through a format, and writes the side files beside it.
#include <algorithm>
#include <list>
#include <optional>

#include "output/cells/escaper.hpp"
#include "output/format.hpp"
#include "output/output.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

/// A file with one line for each row: its id, or the value of `field` if that is given.
struct SideFile {
  explicit SideFile(OutputFile& file, std::optional<std::size_t> index = {})
      : channel(file), escaper(Escaping::tsv, file), field(index) {}

  void write_line(Sink& sink, const Row& row) const {
    if (!field) {
      escaper.write_id(sink, row);
    } else if (const auto value = row.fields[*field]) {
      escaper.write(sink, *value);
    }
    sink.put('\n');
  }

  Channel channel;
  Escaper escaper;
  std::optional<std::size_t> field;
};

class FormatLane final : public RowLane {
 public:
  FormatLane(Formatter& format, std::list<SideFile>& side_files, std::size_t bytes, bool explains,
             Totals& totals)
      : sinks_(bytes), explains_(explains), run_totals_(totals) {
    for (SideFile& file : side_files) sides_.push_back({file, sinks_.add(file.channel, 8)});
    encoder_ = format.make_encoder(sinks_);
  }

  void prepare(Rows& rows) override {
    const std::span<const BatchTerm> terms = rows.terms();
    encoder_->start_batch(terms);
    sinks_.each(&Sink::hold);
    totals_ = {};
    unfinished_ = false;
    while (const Row* row = next_row(rows)) {
      sinks_.each(&Sink::mark);
      if (try_to_write(*row, terms)) continue;
      sinks_.each(&Sink::return_to_mark);
      rows.put_back();
      unfinished_ = true;
      break;
    }
    sinks_.each(&Sink::stage);
  }

  void commit(Rows& rows) override {
    sinks_.each(&Sink::release);
    if (unfinished_) write_rest(rows);
    run_totals_.rows += totals_.rows;
    run_totals_.cells += totals_.cells;
  }

 private:
  struct Side {
    const SideFile& file;
    Sink& sink;
  };

  const Row* next_row(Rows& rows) const {
    const Row* const row = rows.next();
    if (explains_ && row != nullptr) rows.explain();
    return row;
  }

  bool try_to_write(const Row& row, std::span<const BatchTerm> terms) {
    try {
      write(row, terms);
      return true;
    } catch (const SinkFull&) {
      return false;
    } catch (const Error&) {
      return false;  // `commit` meets it again, so that the first in input order is reported
    }
  }

  /// Writes the rows that `prepare` left. Those before a row that fails are still passed on.
  void write_rest(Rows& rows) {
    const std::span<const BatchTerm> terms = rows.terms();
    while (const Row* row = next_row(rows)) {
      sinks_.each(&Sink::mark);
      try {
        write(*row, terms);
      } catch (const Error&) {
        sinks_.each(&Sink::return_to_mark);
        sinks_.each(&Sink::flush);
        throw;
      }
    }
    sinks_.each(&Sink::flush);
  }

  void write(const Row& row, std::span<const BatchTerm> terms) {
    encoder_->write(row, terms);
    for (const Side& side : sides_) side.file.write_line(side.sink, row);
    ++totals_.rows;
    totals_.cells += row.cells.size();
  }

  LaneSinks sinks_;
  std::vector<Side> sides_;
  std::unique_ptr<RowEncoder> encoder_;
  bool explains_;
  Totals& run_totals_;
  Totals totals_;
  bool unfinished_ = false;
};

class FormatWriter final : public RowWriter {
 public:
  FormatWriter(const OutputStyle& style, const OutputFiles& files)
      : format_(output_format(style.format).make_formatter(style, files)),
        has_columns_(output_format(style.format).has_columns),
        explains_(style.explain),
        vocabulary_(files.vocabulary),
        precision_(style.precision) {
    if (files.ids != nullptr) side_files_.emplace_back(*files.ids);
    const std::size_t label_field = std::ranges::count_if(
        style.shown, [](const ShownColumn& shown) { return shown.field.has_value(); });
    if (files.labels != nullptr) side_files_.emplace_back(*files.labels, label_field);
  }

  bool needs_columns() const override { return has_columns_ || vocabulary_ != nullptr; }

  void begin(const Shape& shape, const WriterRoom& room) override {
    lane_bytes_ = room.lane_bytes;
    if (vocabulary_ != nullptr) {
      write_listing(vocabulary_listing(shape.for_each_column), {.precision = precision_},
                    *vocabulary_);
    }
    format_->begin(shape, room);
  }

  std::unique_ptr<RowLane> make_lane() override {
    return std::make_unique<FormatLane>(*format_, side_files_, lane_bytes_, explains_, totals_);
  }

  void finish() override { format_->finish(totals_); }

 private:
  std::unique_ptr<Formatter> format_;
  bool has_columns_;
  bool explains_;
  std::list<SideFile> side_files_;
  OutputFile* vocabulary_;
  int precision_;
  std::size_t lane_bytes_ = 0;
  Totals totals_;
};

}  // namespace

std::unique_ptr<RowWriter> make_row_writer(const OutputStyle& style, const OutputFiles& files) {
  return std::make_unique<FormatWriter>(style, files);
}

}  // namespace tfidf
