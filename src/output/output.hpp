// Writes rows and listings in any output format. This is the folder's interface to the rest of the
// program.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "output/listings/listing.hpp"
#include "output/shown_column.hpp"
#include "weights/row_writer.hpp"

namespace tfidf {

class Formatter;
class OutputFile;
struct RunDescription;

/// As `OutputStyle::precision`: the fewest digits that read back as the same number.
inline constexpr int full_precision = 0;

/// The columns of a `WeightFactors`.
inline constexpr std::array<std::string_view, 4> factor_names{"count", "df", "tf", "idf"};

struct OutputStyle {
  std::string_view format = "tsv";  ///< the name of an `OutputFormat`
  int precision = 6;                ///< 1 to 17, or `full_precision`
  bool float32 = false;
  bool csv_verbatim = false;  ///< no `'` is put before a cell that a spreadsheet would run
  bool csv_bom = false;
  bool colour = false;                  ///< for `table`
  unsigned width = 100;                 ///< for `table`, in terminal cells
  std::vector<ShownColumn> shown;       ///< for rows; a listing has such columns of its own
  const RunDescription* run = nullptr;  ///< for `table` and `html`, which can do without it
  bool explain = false;  ///< rows get the `factor_names` as columns, before those that are shown
};

/// Null where a file is not wanted. They outlive the writer, and the caller commits them.
struct OutputFiles {
  OutputFile* rows = nullptr;
  OutputFile* vocabulary = nullptr;
  OutputFile* ids = nullptr;
  OutputFile* labels = nullptr;
};

/// A format as its own file in formats/ declares it.
struct OutputFormat {
  std::string_view name;
  std::vector<std::string_view> extensions;  ///< in lower case, with the dot
  std::unique_ptr<Formatter> (*make_formatter)(const OutputStyle&, const OutputFiles&);

  /// Null for a format that holds only a matrix.
  void (*write_listing)(const Listing&, const OutputStyle&, OutputFile&) = nullptr;

  bool has_columns = false;  ///< it places terms by column, so it cannot hold one that has none
  bool is_binary = false;
  bool is_matrix = false;  ///< it has no place for shown columns
  bool is_report = false;  ///< it is written once the input has ended, and holds only so many rows
};

std::span<const OutputFormat> output_formats();

/// `name` is that of one of `output_formats`.
const OutputFormat& output_format(std::string_view name);

/// The label of a row, if there is one, is the field after those that are shown.
std::unique_ptr<RowWriter> make_row_writer(const OutputStyle& style, const OutputFiles& files);

/// The style's format must be able to write listings.
void write_listing(const Listing& listing, const OutputStyle& style, OutputFile& file);

}  // namespace tfidf
