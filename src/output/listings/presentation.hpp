// How a command wants its listing shown to people, in a table or a report.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "output/cells/passage.hpp"
#include "output/listings/heat_map.hpp"
#include "output/listings/listing.hpp"
#include "text/marks/text_span.hpp"

namespace tfidf {

struct GroupHeading {
  /// For a group that stands for a document, which has an id or a number.
  static GroupHeading of_document(const ListingValue& id);

  std::string title;
  std::string note;  ///< such as the group's size
  Passage text;      ///< of the document that the group stands for

  /// Adds one of that document's fields to the note, which is cut like any passage.
  void add_field(std::string_view name, std::string_view value);
};

/// Columns are given by their index. A function that takes a row is called only while the walk is
/// visiting that row.
struct Presentation {
  std::string title;
  std::string explanation;  ///< how to read the rows, for someone who did not run the command
  std::string formula;      ///< it may have several lines
  std::string_view row_noun = "row";
  std::string_view group_noun = "group";  ///< empty if the number of groups says nothing
  std::string_view input_noun = "document";

  /// Neighbouring rows with the same values in these columns are a group, whose heading takes the
  /// place of the columns.
  std::vector<std::size_t> group_columns;
  std::function<GroupHeading(ListingRow)> heading;

  /// The column that is drawn as a bar, by default the first score. Only a report draws a pair of
  /// columns, which it puts on one scale.
  std::vector<std::size_t> bars;
  std::optional<double> full_bar;  ///< by default, the largest value in each group

  /// A report keeps the rows with the largest values here, and sorts them by it. Of groups, it
  /// keeps those whose first rows have the largest, and leaves their order. Without this, it keeps
  /// the first.
  std::optional<std::size_t> rank_by;

  /// The groups are a series, so a report also draws this. It may be empty.
  std::function<HeatMap()> heat_map;

  /// What the first cell of a row opens to in a report. It may be empty.
  std::function<std::vector<Passage>(ListingRow)> examples;

  bool is_log = false;  ///< the text is best set in a fixed width

  /// The words to mark in a column of the kind `text`.
  std::function<TextSpans(ListingRow, std::size_t column)> marks;

  bool is_grouped() const { return !group_columns.empty(); }
  bool is_in_heading(std::size_t column) const {
    return std::ranges::find(group_columns, column) != group_columns.end();
  }
};

/// What the listing says of itself, with the defaults filled in.
Presentation presentation_of(const Listing& listing);

/// 0 for a value that is no number.
double number_in(const ListingValue& value);

/// Empty for a value that is no text.
std::string_view text_in(const ListingValue& value);

/// Tells where groups begin, during one walk. The rows of a listing without groups are one group.
class GroupBreaks {
 public:
  explicit GroupBreaks(const Presentation& presentation)
      : presentation_(presentation), key_(presentation.group_columns.size()) {}

  bool starts_group(ListingRow row);

 private:
  const Presentation& presentation_;
  bool has_begun_ = false;
  std::vector<std::pair<std::string, double>>
      key_;  ///< the latest row's values, as text and number
};

}  // namespace tfidf
