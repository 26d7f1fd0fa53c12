// The table of output formats.
#include <algorithm>
#include <array>

#include "output/io/output_file.hpp"
#include "output/output.hpp"

namespace tfidf {

OutputFormat tsv_format();
OutputFormat csv_format();
OutputFormat jsonl_format();
OutputFormat dense_format();
OutputFormat table_format();
OutputFormat html_format();
OutputFormat npz_format();
OutputFormat mtx_format();
OutputFormat svmlight_format();

/// Records are copied from the input, so nothing here formats them.
static OutputFormat records_format() {
  return {.name = "records"};
}

std::span<const OutputFormat> output_formats() {
  static const std::array formats{
      tsv_format(),  csv_format(), jsonl_format(), dense_format(),    table_format(),
      html_format(), npz_format(), mtx_format(),   svmlight_format(), records_format()};
  return formats;
}

const OutputFormat& output_format(std::string_view name) {
  return *std::ranges::find(output_formats(), name, &OutputFormat::name);
}

void write_listing(const Listing& listing, const OutputStyle& style, OutputFile& file) {
  if (listing.live) file.make_live();
  output_format(style.format).write_listing(listing, style, file);
}

}  // namespace tfidf
