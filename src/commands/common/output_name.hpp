// What the name of an output file says about its contents.
#pragma once

#include <optional>
#include <string>

#include "commands/common/arguments.hpp"
#include "output/io/compressor.hpp"
#include "output/output.hpp"

namespace tfidf {

struct OutputName {
  explicit OutputName(std::string path);

  std::optional<OutputCodec> codec;
  std::string extension;  ///< in lower case; with a codec, the one before the codec's
  const OutputFormat* format = nullptr;  ///< the one that has this extension, if any
};

/// The format of a file that an option other than --output names. It is never null.
const OutputFormat* side_file_format(const Arguments& arguments, const std::string& path);

/// Unless -O is given, throws `UsageError` if the name of an output promises what the command
/// would not write there.
void check_output_names(const Arguments& arguments);

/// Whether the output is a table: by its format, or because it goes to a terminal.
bool asks_for_table(const Arguments& arguments);

}  // namespace tfidf
