#include "commands/common/output_name.hpp"

#include <algorithm>
#include <cctype>

#include "commands/common/command.hpp"
#include "commands/common/shared_options.hpp"
#include "options/spelling.hpp"
#include "support/error.hpp"

namespace tfidf {
namespace {

constexpr auto foreign_compressions =
    name_list(".7z", ".br", ".bz2", ".gzip", ".lz", ".lz4", ".lzma", ".lzo", ".rar", ".snappy",
              ".tar", ".tgz", ".xz", ".zip", ".zstd");
constexpr auto foreign_formats =
    name_list(".arrow", ".avro", ".docx", ".feather", ".h5", ".hdf5", ".npy", ".ods", ".orc",
              ".parquet", ".pdf", ".pickle", ".pkl", ".sqlite", ".xls", ".xlsx", ".xml");

void check_output_name(const Arguments& arguments, std::string_view option,
                       const std::string& path) {
  const OutputName name(path);
  const auto refuse = [&](std::string_view cause, std::string_view remedy) {
    fail<UsageError>("--{} {}: {}; {}", option, path, cause, remedy);
  };
  const bool is_packed = std::ranges::count(foreign_compressions, name.extension) > 0;
  const bool is_model = option == "output" && arguments.command->product == Product::model;
  if (is_model || arguments.get<OutputArguments>().format != nullptr) return;
  if (name.format != nullptr) {
    if (option == "output" || !name.format->is_report) return;
    refuse("only --output can be a report", "end the name in .tsv");
  }
  const std::string cause = fmt::format("tfidf does not write {} files", name.extension);
  if (is_packed) refuse(cause, "end the name in .gz or .zst, or pipe the output to a compressor");
  if (std::ranges::count(foreign_formats, name.extension) == 0) return;
  refuse(cause, option == "output"
                    ? "end the name in .csv or .jsonl, or choose a format with --output-format"
                    : "end the name in .tsv");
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

void check_output_names(const Arguments& arguments) {
  for (const auto& [option, path] : arguments.given) {
    if (option->binding.file == FileUse::written) check_output_name(arguments, option->name, path);
  }
}

}  // namespace tfidf
