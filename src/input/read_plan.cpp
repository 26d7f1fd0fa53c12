#include "input/read_plan.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "input/bytes/search.hpp"
#include "options/spelling.hpp"
#include "support/size.hpp"
#include "support/text.hpp"
#include "support/transcoder.hpp"

namespace tfidf {
namespace {

bool remove_extension(std::string_view& name, std::string_view extension) {
  if (name.size() < extension.size()) return false;
  const std::size_t stem = name.size() - extension.size();
  if (!equal_ignoring_ascii_case(name.substr(stem), extension)) return false;
  name = name.substr(0, stem);
  return true;
}

std::optional<Format> format_by_extension(std::string_view name) {
  for (const char* suffix : {".gz", ".gzip", ".bgz", ".zst", ".zstd", ".xz", ".bz2", ".bzip2"}) {
    if (remove_extension(name, suffix)) break;
  }
  for (const char* extension : {".json", ".jsonl", ".ndjson"}) {
    if (remove_extension(name, extension)) return Format::json;
  }
  if (remove_extension(name, ".csv")) return Format::csv;
  if (remove_extension(name, ".tsv")) return Format::tsv;
  return std::nullopt;
}

std::string input_format_name(std::optional<Format> format) {
  return format ? spell(*format) : "json or csv";
}

void check_fields_suit(const ReadPlan& plan, std::string_view name) {
  const auto format = plan.format_of(name);
  if (format != Format::lines && format != Format::files) return;
  for (const Field& field : plan.fields) {
    if (!field.name) continue;
    fail<UsageError>(
        "{} needs records with fields, but {} is read as {}; use --format json, csv, tsv or "
        "twitter",
        field.option, name == "-" ? "stdin" : name, input_format_name(format));
  }
}

/// An option for one format is in order if any of the files has that format.
void check_option_suits(const ReadPlan& plan, std::span<const std::string> names,
                        std::string_view option, std::initializer_list<Format> formats) {
  for (const std::string& name : names) {
    if (std::find(formats.begin(), formats.end(), plan.format_of(name)) != formats.end()) return;
  }
  fail<UsageError>("{} does not apply to {} input; remove it, or use --format {}", option,
                   input_format_name(plan.format_of(names.front())),
                   input_format_name(*formats.begin()));
}

template <class Names>
std::string list_of_names(const Names& names) {
  std::string list;
  for (const std::string_view name : names) {
    if (!list.empty()) list += ", ";
    list += excerpt(name);
  }
  return list.empty() ? "none" : list;
}

}  // namespace

ReadPlan::ReadPlan(InputOptions input, std::span<const FieldRequest> requests,
                   const ReadLimits& read_limits, std::span<const std::string> names)
    : options(std::move(input)), limits(read_limits) {
  // Lines and numbers within a batch have 32 bits, and so have simdjson's offsets.
  limits.record_bytes = std::clamp<std::size_t>(limits.record_bytes, 1, 4 * gibibyte - mebibyte);
  limits.batch_bytes = std::clamp<std::size_t>(limits.batch_bytes, 1, limits.record_bytes);

  for (const std::string& name : options.fields) fields.push_back({Field::Role::text, name});
  if (fields.empty()) fields.emplace_back();
  if (options.id) fields.push_back({Field::Role::id, options.id, "--id"});
  for (const auto& [option, name] : requests)
    fields.push_back({Field::Role::requested, name, option});

  for (const std::string& name : names) check_fields_suit(*this, name);
  if (options.delimiter) {
    check_option_suits(*this, names, "--delimiter", {Format::csv});
    const auto byte = static_cast<unsigned char>(*options.delimiter);
    if (byte == '"' || byte == '\n' || byte == '\r' || byte >= 0x7f) {
      fail<UsageError>("--delimiter must be an ASCII character other than a quote or a line end");
    }
  }
  if (options.no_header) {
    check_option_suits(*this, names, "--no-header", {Format::csv, Format::tsv});
  }
  if (options.skip_retweets) check_option_suits(*this, names, "--skip-retweets", {Format::twitter});
  if (options.record_start) {
    check_option_suits(*this, names, "--record-start", {Format::lines});
    record_start.emplace(*options.record_start, "--record-start");
  }
  if (options.encoding && names_utf8(*options.encoding)) options.encoding = utf8_name;
}

std::optional<Format> ReadPlan::format_of(std::string_view name) const {
  return format_for(options, name);
}

std::optional<Format> format_for(const InputOptions& options, std::string_view name) {
  if (options.format) return options.format;
  if (const auto format = format_by_extension(name)) return format;
  if (options.fields.empty()) return Format::lines;
  if (options.delimiter || options.no_header) return Format::csv;
  return std::nullopt;
}

std::string missing_field_message(const Field& field, std::string_view noun,
                                  std::span<const std::string> found) {
  const std::string wanted = field.name ? '"' + printable(*field.name) + '"'
                                        : "any of " + list_of_names(usual_text_fields);
  return fmt::format("no {} named {} (found: {}); choose one with {}", noun, wanted,
                     list_of_names(found), field.option);
}

std::string too_large_message(std::string_view what, const ReadLimits& limits) {
  return fmt::format("{} is larger than {}, the most that the memory budget allows; raise --memory",
                     what, format_size(limits.record_bytes));
}

}  // namespace tfidf
