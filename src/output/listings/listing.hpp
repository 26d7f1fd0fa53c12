// A listing is the result of a command that is not rows of weights: named, typed columns, which
// every text format can write.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "support/size.hpp"
#include "support/walk.hpp"
#include "tfidf/analyses.hpp"
#include "tfidf/matrix.hpp"

namespace tfidf {

struct ListingColumn {
  enum class Kind {
    document,  ///< a document's id, or else its number
    name,      ///< short text that says what a line is about
    text,      ///< users' text, of any length
    integer,
    score,  ///< a real number
  };

  std::string name;
  Kind kind;
};

using ListingValue = ResultValue;

/// One value for each column.
using ListingRow = std::span<const ListingValue>;

struct LogOverview;
struct Presentation;

enum class Medium { table, report };

struct Listing {
  std::vector<ListingColumn> columns;
  Walk<ListingRow> rows;

  /// The rows arrive slowly and can be walked only once, so each is written as soon as it comes.
  bool live = false;

  /// Says how to show it to people. Formats for programs never call this. It may be empty.
  std::function<Presentation()> present;

  /// If it is set, people are shown this in place of the rows.
  std::function<LogOverview(Medium)> log_overview;

  /// The same rows, a few parts at a time, so that all threads can format them. It may be empty.
  Walk<Parts<ListingRow>> parts;

  /// The most memory that a format takes for each of the parts that come together.
  static constexpr std::size_t part_memory = 4 * mebibyte;

  /// Sets both `parts` and `rows`.
  void set_parts(Walk<Parts<ListingRow>> walk) {
    parts = std::move(walk);
    rows = joined(parts);
  }
};

/// The columns `term df total idf`.
Listing vocabulary_listing(Walk<VocabularyEntry> entries);

}  // namespace tfidf
