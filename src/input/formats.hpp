// The table of input formats. The rest of the reader learns what it needs about a format here.
//
// To add a format, give it a value in `Format` and a name in options/spelling.hpp, implement
// `Syntax` in a folder of its own, and add a row to the table in formats.cpp.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/read_plan.hpp"
#include "input/records/cutter.hpp"
#include "input/records/syntax.hpp"

namespace tfidf {

struct InputFormat {
  Format format = Format::lines;
  std::vector<std::string_view> extensions;  ///< the file name endings that select it

  /// The format-specific options that it accepts. An option that no file's format lists is refused.
  std::vector<std::string_view> options;

  bool has_fields = false;  ///< whether --field, --id and the like can name parts of a record
  bool is_json = false;     ///< whether memory must be set aside for the JSON parser

  /// Whether a CR inside the first line shows that lines end in CR, even if the file has LFs too.
  bool lone_return_ends_line = false;

  /// Whether a directory stands for all the files under it.
  bool walks_directories = false;

  /// Throws `UsageError` for field names that the format cannot follow. It may be null.
  void (*check_fields)(const ReadPlan& plan) = nullptr;

  /// Adds advice to the `message` about a field that no record had. It is called whichever format
  /// was read, so that a format can recognise its own data by the names `found`. It may be null.
  void (*explain_missing_field)(const ReadPlan& plan, const Field& field,
                                std::span<const std::string> found, std::string& message) = nullptr;

  /// Makes the syntax that `record_cutter` needs for each file.
  std::unique_ptr<Syntax> (*make_syntax)(const ReadPlan& plan) = nullptr;

  /// A format whose files are not sequences of records has its own cutter instead of a syntax.
  /// One cutter reads all the files of a run, so only --format can select such a format.
  std::unique_ptr<Cutter> (*make_cutter)(const ReadPlan& plan, FileQueue files,
                                         ByteCounter& counter) = record_cutter;
};

std::span<const InputFormat> input_formats();

const InputFormat& input_format(Format format);

/// Returns the format that the options or the file's name select. Returns null if the file's
/// contents must decide; see content/content_format.hpp.
const InputFormat* format_for(const InputOptions& options, std::string_view name);

/// Whether the name is that of a tar or ZIP archive, whose members have formats of their own.
bool may_be_archive(std::string_view name);

/// Whether the options and the name of a given path call for memory to be set aside for JSON.
bool may_hold_json(const InputOptions& options, std::string_view name);

}  // namespace tfidf
