#include "output/report/sheet.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <variant>

#include "output/cells/counted.hpp"
#include "support/top_k.hpp"

namespace tfidf {
namespace {

/// A group, or a row that is in none.
struct Ranked {
  double rank;
  std::uint64_t index;
  std::uint64_t rows;
};

constexpr auto ranks_higher = [](const Ranked& a, const Ranked& b) {
  return a.rank != b.rank ? a.rank > b.rank : a.index < b.index;
};

using Shortlist = TopK<Ranked, ranks_higher>;

/// The number of rows of each item, by its index.
std::map<std::uint64_t, std::uint64_t> rows_by_index(const Shortlist& shortlist) {
  std::map<std::uint64_t, std::uint64_t> rows;
  for (const Ranked& item : shortlist.items()) rows[item.index] = item.rows;
  return rows;
}

/// The most rows that each group may keep.
std::uint64_t even_share(const std::map<std::uint64_t, std::uint64_t>& rows_by_group) {
  const auto rows_with = [&](std::uint64_t share) {
    std::uint64_t total = 0;
    for (const auto& [group, rows] : rows_by_group) total += std::min(rows, share);
    return total;
  };
  std::uint64_t share = Sheet::most_rows;
  while (rows_with(share) > Sheet::most_rows) --share;
  return share;
}

/// Shortens the cells if there are many, so that no number of shown fields can exhaust the memory.
void share_characters(Sheet& sheet) {
  std::size_t texts = 0;
  for (std::size_t index = 0; index < sheet.columns.size(); ++index) {
    const ListingColumn::Kind kind = sheet.columns[index].kind;
    const bool is_text = kind == ListingColumn::Kind::name || kind == ListingColumn::Kind::text;
    if (is_text && !sheet.presentation.is_in_heading(index)) ++texts;
  }
  const std::size_t cells = texts * std::min<std::uint64_t>(sheet.all_rows, Sheet::most_rows);
  if (cells > Sheet::most_rows) sheet.cell_characters = Sheet::most_characters / cells;
}

SheetRow sheet_row(const Sheet& sheet, ListingRow row) {
  const Presentation& presentation = sheet.presentation;
  SheetRow cells(row.size());
  for (std::size_t index = 0; index < row.size(); ++index) {
    if (presentation.is_in_heading(index)) continue;
    const ListingColumn::Kind kind = sheet.columns[index].kind;
    if (const auto* text = std::get_if<std::string_view>(&row[index])) {
      const bool has_marks = presentation.marks && kind == ListingColumn::Kind::text;
      const TextSpans marks = has_marks ? presentation.marks(row, index) : TextSpans();
      cells[index].passage = Passage::of(*text, marks, sheet.cell_characters);
    } else if (const auto* integer = std::get_if<std::uint64_t>(&row[index])) {
      const bool is_id = kind == ListingColumn::Kind::document;
      cells[index].passage.text = is_id ? std::to_string(*integer) : with_commas(*integer);
      cells[index].number = number_in(row[index]);
    } else if (const auto* number = std::get_if<double>(&row[index])) {
      cells[index].number = *number;
    }
  }
  if (presentation.examples) {
    std::size_t first = 0;
    while (presentation.is_in_heading(first)) ++first;
    cells[first].examples = presentation.examples(row);
  }
  return cells;
}

double rank_of_row(const Presentation& presentation, ListingRow row) {
  return presentation.rank_by ? number_in(row[*presentation.rank_by]) : 0;
}

void keep_rows(const Listing& listing, Sheet& sheet) {
  Shortlist shortlist(Sheet::most_rows);
  listing.rows([&](ListingRow row) {
    shortlist.offer({rank_of_row(sheet.presentation, row), sheet.all_rows++, 1});
  });
  if (sheet.all_rows == 0) return;
  share_characters(sheet);
  const auto chosen = rows_by_index(shortlist);
  sheet.all_groups = 1;
  SheetGroup& group = sheet.groups.emplace_back(SheetGroup{{}, sheet.all_rows});
  std::uint64_t index = 0;
  listing.rows([&](ListingRow row) {
    if (chosen.contains(index++)) group.rows.push_back(sheet_row(sheet, row));
  });
  if (const auto column = sheet.presentation.rank_by) {
    std::ranges::stable_sort(group.rows, std::greater(),
                             [&](const SheetRow& row) { return row[*column].number; });
  }
}

void keep_groups(const Listing& listing, Sheet& sheet) {
  const Presentation& presentation = sheet.presentation;
  Shortlist shortlist(Sheet::most_groups);
  Ranked latest{};
  GroupBreaks counted_breaks(presentation);
  listing.rows([&](ListingRow row) {
    if (counted_breaks.starts_group(row)) {
      if (latest.rows > 0) shortlist.offer(latest);
      latest = {rank_of_row(presentation, row), sheet.all_groups++, 0};
    }
    ++latest.rows;
    ++sheet.all_rows;
  });
  if (latest.rows > 0) shortlist.offer(latest);
  share_characters(sheet);

  const auto chosen = rows_by_index(shortlist);
  const std::uint64_t share = even_share(chosen);
  GroupBreaks breaks(presentation);
  std::uint64_t index = 0;
  auto current = chosen.end();
  listing.rows([&](ListingRow row) {
    if (breaks.starts_group(row)) {
      current = chosen.find(index++);
      if (current != chosen.end()) {
        GroupHeading heading = presentation.heading(row);
        heading.title = Passage::of(heading.title).text;
        sheet.groups.push_back({std::move(heading), current->second});
      }
    }
    if (current == chosen.end() || sheet.groups.back().rows.size() == share) return;
    sheet.groups.back().rows.push_back(sheet_row(sheet, row));
  });
}

}  // namespace

Sheet sheet_of(const Listing& listing) {
  Sheet sheet{listing.columns, presentation_of(listing)};
  (sheet.presentation.is_grouped() ? keep_groups : keep_rows)(listing, sheet);
  return sheet;
}

}  // namespace tfidf
