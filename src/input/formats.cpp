#include "input/formats.hpp"

#include <algorithm>

#include "input/csv/csv.hpp"
#include "input/files/content_type.hpp"
#include "input/json/json.hpp"
#include "input/lines/lines.hpp"
#include "input/logs/logs.hpp"
#include "input/twitter/twitter.hpp"
#include "support/error.hpp"

namespace tfidf {

std::span<const InputFormat> input_formats() {
  static const std::vector<InputFormat> formats{
      {.format = Format::lines, .options = {"--record-start"}, .make_syntax = lines_syntax},
      {.format = Format::csv,
       .extensions = {".csv"},
       .options = {"--delimiter", "--escape-char", "--no-header"},
       .has_fields = true,
       .lone_return_ends_line = true,
       .check_fields = check_column_names,
       .make_syntax = csv_syntax},
      {.format = Format::tsv,
       .extensions = {".tsv"},
       .options = {"--no-header"},
       .has_fields = true,
       .lone_return_ends_line = true,
       .check_fields = check_column_names,
       .make_syntax = tsv_syntax},
      {.format = Format::json,
       .extensions = {".json", ".jsonl", ".ndjson"},
       .has_fields = true,
       .is_json = true,
       .check_fields = check_json_paths,
       .make_syntax = json_syntax},
      {.format = Format::twitter,
       .options = {"--skip-retweets"},
       .has_fields = true,
       .is_json = true,
       .check_fields = check_json_paths,
       .explain_missing_field = explain_missing_tweet_field,
       .make_syntax = twitter_syntax},
      {.format = Format::files, .walks_directories = true, .make_cutter = file_packer},
      {.format = Format::parquet,
       .extensions = {".parquet"},
       .has_fields = true,
       .is_json = true,
       .check_fields = check_json_paths,
       .make_syntax = json_syntax},
      {.format = Format::log,
       .options = {"--record-start"},
       .has_fields = true,
       .make_syntax = log_syntax},
  };
  return formats;
}

namespace {

const InputFormat* format_by_extension(std::string_view name) {
  name = without_compression_suffix(name);
  for (const InputFormat& format : input_formats()) {
    for (const std::string_view extension : format.extensions) {
      if (has_extension(name, extension)) return &format;
    }
  }
  return nullptr;
}

}  // namespace

const InputFormat& input_format(Format format) {
  const auto formats = input_formats();
  const auto row = std::ranges::find(formats, format, &InputFormat::format);
  if (row == formats.end()) fail<UsageError>("--format: unknown input format");
  return *row;
}

const InputFormat* format_for(const InputOptions& options, std::string_view name) {
  if (options.format) return &input_format(*options.format);
  const InputFormat* named = format_by_extension(name);
  if (options.skip_retweets && (named == nullptr || named->is_json)) {
    return &input_format(Format::twitter);
  }
  if (named != nullptr) return named;
  if (options.delimiter || options.no_header) return &input_format(Format::csv);
  if (options.record_start && options.fields.empty()) return &input_format(Format::lines);
  if (options.escape_char) return &input_format(Format::csv);
  return nullptr;
}

bool may_be_archive(std::string_view name) {
  return container_by_name(name) != Container::none;
}

bool may_hold_json(const InputOptions& options, std::string_view name) {
  const InputFormat* format = format_for(options, name);
  if (!options.format && may_be_archive(name)) return true;
  return format != nullptr ? format->is_json : !options.fields.empty();
}

}  // namespace tfidf
