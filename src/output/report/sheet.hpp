// The part of a result that a report shows, held in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "output/cells/passage.hpp"
#include "output/listings/presentation.hpp"

namespace tfidf {

struct SheetCell {
  Passage passage;  ///< empty for a score, whose digits depend on the others in its group
  std::optional<double> number;
  std::vector<Passage> examples;  ///< what it opens to
};

using SheetRow = std::vector<SheetCell>;

struct SheetGroup {
  GroupHeading heading;
  std::uint64_t all_rows = 0;  ///< with those that are left out
  std::vector<SheetRow> rows;
};

struct Sheet {
  static constexpr std::size_t most_rows = 2000;
  static constexpr std::size_t most_groups = 400;
  static constexpr std::size_t most_characters = most_rows * Passage::most_characters;

  std::vector<ListingColumn> columns;
  Presentation presentation;
  std::vector<SheetGroup> groups;  ///< the rows of a listing without groups are one group
  std::uint64_t all_groups = 0;
  std::uint64_t all_rows = 0;
  std::size_t cell_characters = Passage::most_characters;
};

/// Walks the listing's rows twice. The groups get equal shares of the sheet's rows, so that a long
/// group cannot crowd out the others. Each group keeps its first rows.
Sheet sheet_of(const Listing& listing);

}  // namespace tfidf
