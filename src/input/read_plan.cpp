#include "input/read_plan.hpp"

#include <algorithm>
#include <utility>

#include "input/formats.hpp"
#include "options/spelling.hpp"
#include "support/size.hpp"
#include "support/text.hpp"
#include "support/transcoder.hpp"

namespace tfidf {
namespace {

/// A null format is one that the file's contents will decide.
std::string input_format_name(const InputFormat* format) {
  return format != nullptr ? spell(format->format) : "json or csv";
}

/// Lists the formats that have fields, as "a, b or c", in the order that --help shows them.
std::string formats_with_fields() {
  std::string list;
  for (std::size_t value = 0; value < value_names<Format>.size(); ++value) {
    const InputFormat& format = input_format(static_cast<Format>(value));
    if (format.has_fields) list += (list.empty() ? "" : ", ") + input_format_name(&format);
  }
  return list.replace(list.rfind(','), 1, " or");
}

void check_has_fields(const ReadPlan& plan, std::string_view name) {
  const InputFormat* format = format_for(plan.options, name);
  if (format == nullptr || format->has_fields) return;
  for (const Field& field : plan.fields) {
    if (!field.name) continue;
    fail<UsageError>("{} needs records with fields, but {} is read as {}; use --format {}",
                     field.option, name == "-" ? "stdin" : name, input_format_name(format),
                     formats_with_fields());
  }
}

bool any_file_has(const InputFormat& format, const ReadPlan& plan,
                  std::span<const std::string> names) {
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    return format_for(plan.options, name) == &format;
  });
}

/// Refuses a format-specific option unless the format of at least one file accepts it.
void check_option_applies(const ReadPlan& plan, std::span<const std::string> names,
                          std::string_view option) {
  const InputFormat* suggestion = nullptr;
  for (const InputFormat& format : input_formats()) {
    if (std::ranges::find(format.options, option) == format.options.end()) continue;
    if (any_file_has(format, plan, names)) return;
    if (suggestion == nullptr) suggestion = &format;
  }
  fail<UsageError>("{} does not apply to {} input; remove it, or use --format {}", option,
                   input_format_name(format_for(plan.options, names.front())),
                   input_format_name(suggestion));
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
  for (const auto& [option, name] : requests) {
    fields.push_back({Field::Role::requested, name, option});
  }

  for (const std::string& name : names) check_has_fields(*this, name);
  if (options.delimiter) {
    check_option_applies(*this, names, "--delimiter");
    const auto byte = static_cast<unsigned char>(*options.delimiter);
    if (byte == '"' || byte == '\n' || byte == '\r' || byte >= 0x7f) {
      fail<UsageError>("--delimiter must be an ASCII character other than a quote or a line end");
    }
  }
  if (options.no_header) check_option_applies(*this, names, "--no-header");
  if (options.skip_retweets) check_option_applies(*this, names, "--skip-retweets");
  if (options.record_start) {
    check_option_applies(*this, names, "--record-start");
    record_start.emplace(*options.record_start, "--record-start");
  }
  if (options.encoding && names_utf8(*options.encoding)) options.encoding = utf8_name;
  for (const InputFormat& format : input_formats()) {
    if (format.check_fields != nullptr && any_file_has(format, *this, names)) {
      format.check_fields(*this);
    }
  }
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
