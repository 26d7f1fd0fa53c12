// What each output format provides. `FormatWriter` does the rest: lanes, order and side files.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "output/io/sink.hpp"
#include "output/output.hpp"
#include "support/error.hpp"

namespace tfidf {

/// The sinks of one lane, which share its memory. A *lane* is the set of buffers that carries one
/// batch through the pipeline.
class LaneSinks {
 public:
  explicit LaneSinks(Budget memory) : memory_(memory) {}

  /// Gives the new sink one `divisor`th of the memory that is left.
  Sink& add(Channel& channel, std::size_t divisor = 1) {
    const Budget share = memory_.take_one_in(divisor);
    return *sinks_.emplace_back(std::make_unique<Sink>(channel, share.bytes()));
  }

  template <class Action>
  void each(Action action) {
    for (const auto& sink : sinks_) ((*sink).*action)();
  }

 private:
  Budget memory_;
  std::vector<std::unique_ptr<Sink>> sinks_;
};

/// Turns one lane's rows into bytes.
class RowEncoder {
 public:
  virtual ~RowEncoder() = default;

  virtual void start_batch(std::span<const BatchTerm> /*terms*/) {}

  /// If this throws, the caller may discard the row's bytes and pass the same row again. So any
  /// state that the encoder keeps between rows must allow for a repeated row.
  virtual void write(const Row& row, std::span<const BatchTerm> terms) = 0;
};

/// Makes an encoder from `write(row, terms)`, which may keep a lane's buffers in its captures.
template <class Write>
std::unique_ptr<RowEncoder> encoder_of(Write write) {
  struct Encoder final : RowEncoder {
    explicit Encoder(Write from) : function(std::move(from)) {}
    void write(const Row& row, std::span<const BatchTerm> terms) override { function(row, terms); }
    Write function;
  };
  return std::make_unique<Encoder>(std::move(write));
}

struct Totals {
  std::uint64_t rows = 0;
  std::uint64_t cells = 0;
};

/// Fails the run if the number of weights differs from the one that the header has already given.
inline void check_promise(std::uint64_t promised_cells, std::uint64_t written_cells) {
  if (promised_cells == written_cells) return;
  fail("internal error: the matrix has {} weights, but its header says {}", written_cells,
       promised_cells);
}

class Formatter {
 public:
  virtual ~Formatter() = default;

  virtual void begin(const Shape& /*shape*/, const WriterRoom& /*room*/) {}

  /// Thread-safe.
  virtual std::unique_ptr<RowEncoder> make_encoder(LaneSinks& sinks) = 0;

  virtual void finish(const Totals& /*totals*/) {}
};

/// As `OutputFormat::make_formatter`, for a format that needs only the style and the file of rows.
template <class Format>
std::unique_ptr<Formatter> make_formatter(const OutputStyle& style, const OutputFiles& files) {
  return std::make_unique<Format>(style, *files.rows);
}

}  // namespace tfidf
