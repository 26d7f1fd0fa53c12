#include "commands/common/output_name.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>

#include "commands/common/command.hpp"
#include "commands/common/shared_options.hpp"
#include "commands/common/usage.hpp"
#include "options/spelling.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

// These are lists of what to refuse, because most other endings promise nothing: a date, a shard's
// number, or the random letters from mktemp.
constexpr auto foreign_compressions = name_list(
    ".7z", ".br", ".bz", ".bz2", ".gzip", ".lz", ".lz4", ".lzma", ".lzo", ".rar", ".snappy", ".sz",
    ".tar", ".tbz", ".tbz2", ".tgz", ".txz", ".tzst", ".xz", ".z", ".zip", ".zstd");
constexpr auto foreign_formats = name_list(
    // Pictures
    ".avif", ".bmp", ".eps", ".gif", ".heic", ".jpeg", ".jpg", ".png", ".ps", ".svg", ".tif",
    ".tiff", ".webp",
    // Documents and spreadsheets
    ".doc", ".docx", ".epub", ".ipynb", ".markdown", ".md", ".numbers", ".odp", ".ods", ".odt",
    ".pdf", ".ppt", ".pptx", ".rtf", ".tex", ".xhtml", ".xls", ".xlsb", ".xlsm", ".xlsx",
    // Tables and databases
    ".arff", ".arrow", ".avro", ".db", ".dbf", ".dta", ".duckdb", ".feather", ".ipc", ".orc",
    ".parquet", ".pq", ".psv", ".sas7bdat", ".sav", ".sql", ".sqlite", ".sqlite3",
    // Arrays and serialised objects
    ".bson", ".cbor", ".h5", ".h5ad", ".hdf", ".hdf5", ".joblib", ".mat", ".msgpack", ".nc", ".npy",
    ".onnx", ".pb", ".pickle", ".pkl", ".pt", ".pth", ".rda", ".rdata", ".rds", ".safetensors",
    ".tfrecord", ".toml", ".xml", ".yaml", ".yml", ".zarr",
    // Graphs
    ".dot", ".gexf", ".gml", ".graphml");

void check_output_name(const Arguments& arguments, std::string_view option,
                       const std::string& path) {
  const OutputName name(path);
  const auto refuse = [&](std::string_view what, std::string_view remedy) {
    fail<UsageError>("--{} {}: tfidf does not write {} as a {} file; {}", option, path, what,
                     name.extension, remedy);
  };
  if (std::ranges::count(foreign_compressions, name.extension) > 0) {
    refuse("its output", "end the name in .gz or .zst, or pipe the output to a compressor");
  }
  if (name.format == nullptr && std::ranges::count(foreign_formats, name.extension) == 0) return;
  const Product product = arguments.command->product;
  if (option != "output") {
    if (side_file_format(arguments, path) == name.format) return;
    refuse("this list", product == Product::listing ? "end the name in .tsv, .csv or .jsonl"
                                                    : "end the name in .tsv or .txt");
  }
  if (product == Product::model) refuse("a model", "end the name in .model");
  if (name.format != nullptr) return;
  if (name.extension.starts_with(".xls"))
    refuse("its output", "for Excel, end the name in .csv and add --csv-bom");
  refuse("its output",
         "end the name in .csv, .jsonl or .html, or choose a format with --output-format");
}

}  // namespace

OutputName::OutputName(std::string path) {
  for (char& letter : path) letter = static_cast<char>(std::tolower(letter & 0xff));
  const auto last_extension = [&] { return path.substr(std::min(path.rfind('.'), path.size())); };
  extension = last_extension();
  codec = codec_of_extension(extension);
  if (codec) {
    path.resize(path.size() - extension.size());
    extension = last_extension();
  }
  for (const OutputFormat& known : output_formats()) {
    if (std::ranges::count(known.extensions, extension) > 0) format = &known;
  }
}

const OutputFormat* side_file_format(const Arguments& arguments, const std::string& path) {
  const OutputFormat* const named = OutputName(path).format;
  // The files beside rows have one shape, because they are matched to a matrix by line number.
  const bool follows_name = arguments.command->product == Product::listing && named != nullptr &&
                            named->write_listing != nullptr && !named->is_report;
  return follows_name ? named : &output_format("tsv");
}

bool asks_for_table(const Arguments& arguments) {
  if (const OutputFormat* const requested = requested_format(arguments))
    return requested->name == "table";
  return arguments.text_of("output").value_or("-") == "-" && isatty(STDOUT_FILENO) != 0;
}

void check_output_names(const Arguments& arguments) {
  if (arguments.get<OutputArguments>().format != nullptr) return;
  for (const auto& [option, path] : arguments.given) {
    if (option->binding.file == FileUse::written) check_output_name(arguments, option->name, path);
  }
}

}  // namespace tfidf
