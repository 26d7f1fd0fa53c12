// Takes batches through a format, and writes the side files beside it.
#include <algorithm>
#include <functional>
#include <utility>

#include "output/cells/escaper.hpp"
#include "output/format.hpp"
#include "output/output.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

/// A file with one line for each row.
struct SideFile {
  using WriteCell = std::function<void(const Escaper&, Sink&, const Row&)>;

  SideFile(OutputFile& file, WriteCell writer)
      : channel(file), escaper(Escaping::tsv, file), write_cell(std::move(writer)) {}

  Channel channel;
  Escaper escaper;
  WriteCell write_cell;
};

using SideFiles = std::vector<std::unique_ptr<SideFile>>;

class FormatLane final : public RowLane {
 public:
  FormatLane(Formatter& format, const SideFiles& side_files, std::size_t bytes, Totals& totals)
      : sinks_(bytes), run_totals_(totals) {
    for (const auto& file : side_files) sides_.push_back({*file, sinks_.add(file->channel, 8)});
    encoder_ = format.make_encoder(sinks_);
  }

  void prepare(Rows& rows) override {
    const std::span<const BatchTerm> terms = rows.terms();
    encoder_->start_batch(terms);
    sinks_.each(&Sink::hold);
    totals_ = {};
    unfinished_ = false;
    while (const Row* row = rows.next()) {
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
    while (const Row* row = rows.next()) {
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
    for (const Side& side : sides_) {
      side.file.write_cell(side.file.escaper, side.sink, row);
      side.sink.put('\n');
    }
    ++totals_.rows;
    totals_.cells += row.cells.size();
  }

  LaneSinks sinks_;
  std::vector<Side> sides_;
  std::unique_ptr<RowEncoder> encoder_;
  Totals& run_totals_;
  Totals totals_;
  bool unfinished_ = false;
};

class FormatWriter final : public RowWriter {
 public:
  FormatWriter(const OutputStyle& style, const OutputFiles& files)
      : format_(output_format(style.format).make_formatter(style, files)),
        has_columns_(output_format(style.format).has_columns),
        vocabulary_(files.vocabulary),
        precision_(style.precision) {
    add_side_file(files.ids, [](const Escaper& escaper, Sink& sink, const Row& row) {
      escaper.write_id(sink, row);
    });
    const std::size_t label_field = std::ranges::count_if(
        style.shown, [](const ShownColumn& shown) { return shown.field.has_value(); });
    add_side_file(files.labels, [label_field](const Escaper& escaper, Sink& sink, const Row& row) {
      if (const auto label = row.fields[label_field]) escaper.write(sink, *label);
    });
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
    return std::make_unique<FormatLane>(*format_, side_files_, lane_bytes_, totals_);
  }

  void finish() override { format_->finish(totals_); }

 private:
  void add_side_file(OutputFile* file, const SideFile::WriteCell& write_cell) {
    if (file != nullptr) side_files_.push_back(std::make_unique<SideFile>(*file, write_cell));
  }

  std::unique_ptr<Formatter> format_;
  bool has_columns_;
  SideFiles side_files_;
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
