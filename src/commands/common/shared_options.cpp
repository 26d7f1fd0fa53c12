#include "commands/common/shared_options.hpp"

#include <array>
#include <limits>

#include "options/table/binding.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names;
  for (const OutputFormat& format : output_formats()) names.push_back(format.name);
  return names;
}

void read_format(std::string_view text, const OutputFormat*& format) {
  format = &output_formats()[read_choice(text, format_names())];
}

Binding format_choice() {
  Binding binding = into<&OutputArguments::format, read_format>();
  binding.choices = format_names();
  return binding;
}

void read_precision(std::string_view text, int& precision) {
  constexpr int most = std::numeric_limits<double>::max_digits10;
  const int digits = parse_value<int>(text).value_or(0);
  if (text != "full" && (digits < 1 || digits > most)) {
    fail<UsageError>("expected 1 to {} digits, or full", most);
  }
  precision = text == "full" ? full_precision : digits;
}

}  // namespace

const OptionGroup& output_options() {
  static const OptionGroup group{
      "Output",
      "The bytes do not depend on the number of threads or on the memory budget.",
      {
          {"output", 'o', "FILE", output_file(), "Write here instead of stdout",
           "An existing file is replaced only once the new one is complete, except by `diff "
           "--follow`. `-` is stdout. "
           "A name that ends in `.gz` or `.zst` is compressed."},
          {"output-format", 'O', "FORMAT", format_choice(), "How the answer is written",
           "By default the extension of `-o` decides; otherwise a terminal gets `table`, and "
           "anything else `tsv`. `tsv` and `csv` have a line for each document and term. `jsonl` "
           "has an object for each document. `dense` has a line for each document and a column for "
           "each term. `table` is for reading. `npz` (SciPy CSR), `mtx` (MatrixMarket) and "
           "`svmlight` are sparse matrices with a row for each document. `html` is a report to "
           "open in a browser; the main job and `transform` need `--top` for it. Only those two "
           "write `dense` and the matrices. `records` copies the chosen records as they came, for "
           "`dedupe`, `search`, `rare` and `patterns --pattern`."},
          {"precision", 0, "P", into<&OutputArguments::precision, read_precision>(),
           "Significant digits: 1 to 17, or `full` (default 6)",
           "`full` writes the shortest text that reads back as the same double."},
          {"csv-verbatim", 0, "", into<&OutputArguments::csv_verbatim>(),
           "For programs: do not guard CSV against formulas",
           "Otherwise a `'` goes before a cell that starts with `=`, `+`, `-` or `@`, so that a "
           "spreadsheet does not run it. It also goes before such a sign after a semicolon, tab or "
           "line end inside a cell. Cells are still quoted where CSV needs it."},
          {"csv-bom", 0, "", into<&OutputArguments::csv_bom>(),
           "For Excel: start CSV with a byte-order mark",
           "Without one, Excel does not read the file as UTF-8."},
      }};
  return group;
}

const OptionGroup& row_options() {
  static const OptionGroup group{
      "Rows",
      "Documents are written in input order, and their terms in order of first appearance.",
      {
          {"top", 'k', "K", into<&WeightOptions::top>(), "Only each document's K heaviest terms",
           "Terms are chosen after the norm and written heaviest first. Byte order breaks ties."},
          {"show", 0, "A,B", into<&OutputArguments::show, read_comma_list>(),
           "Add these fields as last columns",
           "`text` is the document's text. A field that has the name of another column gets the "
           "prefix `field_`."},
          {"explain", 0, "", into<&WeightOptions::explain>(), "Add the columns `count df tf idf`",
           "The weight is tf times idf, divided by the document's norm if there is one. In `jsonl` "
           "each is an object like `weights`."},
          {"float32", 0, "", into<&OutputArguments::float32>(),
           "Store the weights of `npz` in single precision"},
          {"label", 0, "NAME", into<&OutputArguments::label>(),
           "The field that holds each document's label",
           "It is for `svmlight` and `--labels-out`. Without it, every `svmlight` label is 0."},
          {"vocabulary-out", 0, "FILE", output_file(),
           "Also write each column's term, df, count and idf",
           "Columns are in the byte order of their terms, unless `--terms` or `--vocabulary` gave "
           "one."},
          {"ids-out", 0, "FILE", output_file(), "Also write each matrix row's id"},
          {"labels-out", 0, "FILE", output_file(), "Also write each matrix row's label"},
      }};
  return group;
}

const OptionGroup& model_options() {
  static const OptionGroup group{"Models",
                                 "",
                                 {
                                     {"model", 0, "MODEL", input_file(into<&RunArguments::model>()),
                                      "The model to use, from `fit` or `merge`", "`-` is stdin."},
                                     {"keep-unseen", 0, "", into<&WeightOptions::keep_unseen>(),
                                      "Keep the terms that the model lacks",
                                      "Their df is taken to be 0.5. They have no column, so "
                                      "`dense` and the matrices cannot hold them."},
                                     {"prune", 0, "", into<&WeightOptions::prune>(),
                                      "Leave the terms outside the limits out of the model",
                                      "The model is smaller, but can no longer be merged."},
                                 }};
  return group;
}

const OptionGroup& running_options() {
  static const OptionGroup group{
      "Running",
      "",
      {
          {"progress", 0, "WHEN", into<&RunArguments::progress>(),
           "Show progress on stderr (default `auto`)",
           "`auto` shows it on a terminal once a run has taken half a second. Elsewhere, `always` "
           "writes a plain line each second and one at the end."},
          {"stats", 0, "", into<&RunArguments::stats>(), "Report counts, memory and time on stderr",
           "Each line is `name: value`, and the value starts with a plain number. `serial share` "
           "is the part of the CPU time that more threads cannot shorten."},
          {"quiet", 'q', "", into<&RunArguments::quiet>(),
           "No warnings, notes or automatic progress", "Errors are still reported."},
          {"help", 'h', "", into<&RunArguments::help>(),
           "Show the options; `-h` shows only the main ones"},
          {"version", 0, "", into<&RunArguments::version>(), "Show the version"},
      }};
  return group;
}

std::span<const OptionGroup* const> shared_groups() {
  static const std::array groups{&document_options(), &grouping_options(), &term_options(),
                                 &weight_options(),   &limit_options(),    &output_options(),
                                 &row_options(),      &model_options(),    &resource_options(),
                                 &running_options()};
  return groups;
}

}  // namespace tfidf
