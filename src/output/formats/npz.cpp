// `npz`: a CSR matrix as `scipy.sparse.save_npz` stores it, a ZIP of NumPy arrays.
//
// Each row adds to three arrays, but a ZIP holds its members one after another. The weights come
// first, and go straight to the file if their number is known. The other arrays wait in a parked
// `Channel` until the end.
#include <fmt/format.h>

#include <optional>

#include "output/format.hpp"
#include "output/io/output_file.hpp"
#include "output/io/zip_writer.hpp"
#include "support/error.hpp"
#include "weights/column_sorter.hpp"

namespace tfidf {
namespace {

using RowLength = std::uint32_t;

bool fits_int32(std::uint64_t value) {
  return value <= std::numeric_limits<std::int32_t>::max();
}

/// What precedes the values in a `.npy` file. `shape` is the inside of a Python tuple.
std::string npy_header(std::string_view type, std::string_view shape) {
  constexpr std::size_t size = 128;  // NumPy aligns the values to 64
  std::string header("\x93NUMPY\1\0", 8);
  header += {static_cast<char>(size - 10), '\0'};
  header += fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", type, shape);
  header.resize(size - 1, ' ');
  return header + '\n';
}

template <class Value>
char* write_raw(char* out, Value value) {
  std::memcpy(out, &value, sizeof value);
  return out + sizeof value;
}

/// Writes each row's length, its columns as `Index` and its weights as `Weight`.
template <class Index, class Weight>
std::unique_ptr<RowEncoder> npz_encoder(Sink& lengths, Sink& indices, Sink& weights) {
  return encoder_of(
      [&, sorter = ColumnSorter()](const Row& row, std::span<const BatchTerm> terms) mutable {
        char* index_out = indices.cursor();
        char* weight_out = weights.cursor();
        for (const auto& [column, weight] : sorter.sort(row.cells, terms)) {
          index_out = write_raw(indices.ready(index_out), static_cast<Index>(column));
          if constexpr (std::is_same_v<Weight, float>) {
            weight_out = write_raw(weights.ready(weight_out), to_float(weight));
          } else {
            weight_out = write_raw(weights.ready(weight_out), weight);
          }
        }
        indices.set_cursor(index_out);
        weights.set_cursor(weight_out);
        const auto length = static_cast<RowLength>(row.cells.size());
        lengths.set_cursor(write_raw(lengths.ready(lengths.cursor()), length));
      });
}

class NpzFormat final : public Formatter {
 public:
  NpzFormat(const OutputStyle& style, OutputFile& file)
      : file_(file), zip_(file), float32_(style.float32) {}

  void begin(const Shape& shape, const WriterRoom& room) override {
    constexpr auto checked = Channel::Checksum::crc32;
    columns_ = shape.columns;
    Budget memory = room.shared_bytes;
    lengths_.emplace(memory.take_one_in(8), room.temp);
    if (shape.cells) {
      promised_cells_ = *shape.cells;
      open_weights(promised_cells_);
      weights_.emplace(file_, checked);
      indices_.emplace(memory, room.temp, checked);
    } else {
      indices_.emplace(memory.take_one_in(index_share()), room.temp, checked);
      weights_.emplace(memory, room.temp, checked);
    }
  }

  std::unique_ptr<RowEncoder> make_encoder(LaneSinks& lane) override {
    const auto narrow =
        float32_ ? npz_encoder<std::int32_t, float> : npz_encoder<std::int32_t, double>;
    const auto wide =
        float32_ ? npz_encoder<std::int64_t, float> : npz_encoder<std::int64_t, double>;
    Sink& lengths = lane.add(*lengths_, 8);
    Sink& indices = lane.add(*indices_, index_share());
    return (fits_int32(columns_) ? narrow : wide)(lengths, indices, lane.add(*weights_));
  }

  void finish(const Totals& totals) override {
    if (weights_->is_parked()) {
      open_weights(totals.cells);
    } else {
      check_promise(promised_cells_, totals.cells);
    }
    close_array(*weights_);

    open_array("indices", fits_int32(columns_) ? "<i4" : "<i8", totals.cells);
    close_array(*indices_);

    if (fits_int32(totals.cells)) {
      write_row_starts<std::int32_t>("<i4", totals.rows);
    } else {
      write_row_starts<std::int64_t>("<i8", totals.rows);
    }

    const std::array<std::uint64_t, 2> shape{totals.rows, columns_};
    open_array("shape", "<i8", shape.size());
    zip_.write({reinterpret_cast<const char*>(shape.data()), sizeof shape});
    zip_.close_member();

    zip_.open_member("format.npy");
    zip_.write(npy_header("|S3", "") + "csr");
    zip_.close_member();
    zip_.finish();
  }

 private:
  /// The indices get one in this many bytes of the memory that they share with the weights.
  std::size_t index_share() const { return float32_ || !fits_int32(columns_) ? 2 : 3; }

  void open_array(const std::string& name, std::string_view type, std::uint64_t count) {
    zip_.open_member(name + ".npy");
    zip_.write(npy_header(type, std::to_string(count) + ','));
  }

  void open_weights(std::uint64_t count) { open_array("data", float32_ ? "<f4" : "<f8", count); }

  void close_array(const Channel& values) {
    values.replay([&](std::string_view piece) { file_.write(piece); });
    zip_.account_for(values.size(), values.crc());
    zip_.close_member();
  }

  template <class Offset>
  void write_row_starts(std::string_view type, std::uint64_t rows) {
    open_array("indptr", type, rows + 1);
    Channel starts(file_, Channel::Checksum::crc32);
    Sink sink(starts);
    Offset total = 0;
    sink.set_cursor(write_raw(sink.cursor(), total));
    lengths_->replay([&](std::string_view piece) {
      char* out = sink.cursor();
      Offset start = total;
      for (std::size_t at = 0; at < piece.size(); at += sizeof(RowLength)) {
        RowLength length = 0;
        std::memcpy(&length, &piece[at], sizeof length);
        start += static_cast<Offset>(length);
        out = write_raw(sink.ready(out), start);
      }
      total = start;
      sink.set_cursor(out);
    });
    sink.flush();
    close_array(starts);
  }

  OutputFile& file_;
  ZipWriter zip_;
  bool float32_;
  std::uint64_t columns_ = 0;
  std::uint64_t promised_cells_ = 0;
  std::optional<Channel> weights_;
  std::optional<Channel> indices_;
  std::optional<Channel> lengths_;
};

}  // namespace

OutputFormat npz_format() {
  return {.name = "npz",
          .extensions = {".npz"},
          .make_formatter = make_formatter<NpzFormat>,
          .has_columns = true,
          .is_binary = true,
          .is_matrix = true};
}

}  // namespace tfidf
