// What the output formats are given: weighed documents, and the shape of the whole result.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "counts/key.hpp"
#include "support/walk.hpp"

namespace tfidf {

/// A term of one batch. All text here is valid UTF-8.
struct BatchTerm {
  Key key;
  double idf;
  std::uint64_t column;  ///< from 0; meaningful only to a writer that needs columns
};

struct Cell {
  std::uint32_t term;  ///< its index in `Rows::terms`
  double weight;       ///< finite
};

struct Row {
  std::uint64_t number = 0;            ///< the document's id, unless it has another
  std::uint64_t index = 0;             ///< its row in a matrix, from 0
  std::optional<std::string_view> id;  ///< from --id, a path or a group
  std::optional<std::string_view> label;
  std::string_view text;        ///< only for a writer that needs it
  std::span<const Cell> cells;  ///< in order of first appearance, or heaviest first

  /// So many cells right behind `cells` are weighed already, and are those of the next rows.
  std::size_t cells_ahead = 0;
};

/// The documents of one batch, weighed one at a time.
class Rows {
 public:
  virtual std::span<const BatchTerm> terms() const = 0;

  /// The next row, valid until the next call; null after the last.
  virtual const Row* next() = 0;

  /// Makes `next` give the latest row again.
  virtual void put_back() = 0;

 protected:
  ~Rows() = default;
};

/// One line of the vocabulary.
struct Column {
  std::string_view term;
  std::uint64_t df;
  std::uint64_t total;
  double idf;
};

/// What is known of the result before its first row.
struct Shape {
  std::uint64_t columns = 0;
  std::optional<std::uint64_t> rows;         ///< unknown in a one-pass run
  std::optional<std::uint64_t> cells;        ///< in all rows; unknown then too, and with --top
  std::optional<std::uint64_t> last_number;  ///< known when `rows` is
  std::optional<std::size_t> longest_id;     ///< in bytes, likewise; 0 if no document has one

  /// Visits the columns in order. Only for a writer that needs columns, and only during `begin`.
  Walk<Column> for_each_column;
};

}  // namespace tfidf
