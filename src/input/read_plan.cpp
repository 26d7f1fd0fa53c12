#include "input/read_plan.hpp"

#include <algorithm>
#include <utility>

#include "input/bytes/search.hpp"
#include "input/formats.hpp"
#include "input/record_times.hpp"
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

/// Whether the name says nothing of the format, because each member of an archive has its own.
bool has_members(const ReadPlan& plan, std::string_view name) {
  return !plan.options.format && may_be_archive(name);
}

void check_has_fields(const ReadPlan& plan, std::string_view name) {
  const InputFormat* format = format_for(plan.options, name);
  if (format == nullptr || format->has_fields || has_members(plan, name)) return;
  if (const Field* field = plan.needed_field()) {
    throw UsageError(no_fields_message(*field, name == "-" ? "stdin" : name, format->format));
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
    const auto may_have_format = [&](const std::string& name) {
      return has_members(plan, name) && (!format.extensions.empty() || !format.has_fields);
    };
    if (std::ranges::any_of(names, may_have_format)) return;
    if (suggestion == nullptr) suggestion = &format;
  }
  fail<UsageError>("{} does not apply to {} input; remove it, or use --format {}", option,
                   input_format_name(format_for(plan.options, names.front())),
                   input_format_name(suggestion));
}

void check_table_options(const ReadPlan& plan, std::span<const std::string> names) {
  const InputOptions& options = plan.options;
  const auto is_unusable = [](char byte) {
    return byte == '\n' || byte == '\r' || static_cast<unsigned char>(byte) >= 0x7f;
  };
  if (options.delimiter) {
    check_option_applies(plan, names, "--delimiter");
    if (*options.delimiter == '"' || is_unusable(*options.delimiter)) {
      fail<UsageError>("--delimiter must be an ASCII character other than a quote or a line end");
    }
  }
  if (options.escape_char) {
    check_option_applies(plan, names, "--escape-char");
    if (options.escape_char == options.delimiter.value_or(',') ||
        is_unusable(*options.escape_char)) {
      fail<UsageError>(
          "--escape-char must be an ASCII character other than the delimiter or a line end");
    }
  }
  if (options.no_header) check_option_applies(plan, names, "--no-header");
}

Field requested_field(const FieldRequest& request) {
  Field field{Field::Role::requested, request.name, request.option};
  field.some_files_may_lack = request.some_files_may_lack || !request.fallbacks.empty();
  field.optional = request.optional;
  if (request.fallbacks.empty()) return field;
  field.alternatives = request.fallbacks;
  field.alternatives.insert(field.alternatives.begin(), request.name);
  return field;
}

void add_test(ReadPlan& plan, std::string_view spelling) {
  RecordTest& test = plan.tests.emplace_back(spelling);
  const std::vector<std::string>& texts = plan.options.fields;
  const bool is_the_text =
      texts.empty() || (texts.size() == 1 && (texts[0] == "text" || texts[0].ends_with(".text")));
  if (test.names_text() && is_the_text) return;
  test.field = plan.fields.size();
  plan.fields.push_back({.role = Field::Role::tested,
                         .name = test.name,
                         .option = "--where",
                         .optional = test.names_text(),
                         .numeric = test.is_numeric()});
}

/// Checks the options on times, and adds the field that --since and --until test.
void plan_times(ReadPlan& plan, std::span<const FieldRequest> requests) {
  const InputOptions& options = plan.options;
  plan.time_rules.format = options.time_format;
  if (options.time_format) {
    [[maybe_unused]] const TimeFormat checked(*options.time_format);
  }
  plan.time_range = time_range_of(options);
  if (plan.time_range) {
    plan.time_field = plan.fields.size();
    plan.fields.push_back(requested_field(time_field_request(options)));
    plan.fields.back().role = Field::Role::tested;
    return;
  }
  const bool reads_times = options.format == Format::log ||
                           std::ranges::count(requests, "--time", &FieldRequest::option) > 0;
  if ((options.time || options.time_format) && !reads_times) {
    fail<UsageError>("{} has no effect here; add --since or --until, or in keywords --every",
                     options.time ? "--time" : "--time-format");
  }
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

bool is_usual_text_field(std::string_view name) {
  return std::ranges::any_of(usual_text_fields, [&](std::string_view usual) {
    return equal_ignoring_ascii_case(name, usual);
  });
}

std::vector<std::string_view> Field::names() const {
  if (!name) return {usual_text_fields.begin(), usual_text_fields.end()};
  if (alternatives.empty()) return {*name};
  return {alternatives.begin(), alternatives.end()};
}

ReadPlan::ReadPlan(InputOptions input, std::span<const FieldRequest> requests,
                   const ReadLimits& read_limits, std::span<const std::string> names,
                   std::span<const std::string> all_names)
    : options(std::move(input)), limits(read_limits) {
  // Lines and numbers within a batch have 32 bits, and so have simdjson's offsets.
  limits.record_bytes = std::clamp<std::size_t>(limits.record_bytes, 1, 4 * gibibyte - mebibyte);
  limits.batch_bytes = std::clamp<std::size_t>(limits.batch_bytes, 1, limits.record_bytes);

  for (const std::string& name : options.fields) fields.push_back({Field::Role::text, name});
  if (fields.empty()) fields.emplace_back();
  if (options.id) fields.push_back({Field::Role::id, options.id, "--id"});
  for (const FieldRequest& request : requests) fields.push_back(requested_field(request));
  for (const std::string& test : options.where) add_test(*this, test);
  plan_times(*this, requests);
  one_file = all_names.size() == 1 && !may_be_archive(all_names.front());

  for (const std::string& name : names) check_has_fields(*this, name);
  check_table_options(*this, all_names);
  if (options.skip_retweets) check_option_applies(*this, all_names, "--skip-retweets");
  if (options.record_start) {
    check_option_applies(*this, all_names, "--record-start");
    record_start.emplace(*options.record_start, "--record-start");
  }
  if (options.encoding && names_utf8(*options.encoding)) options.encoding = utf8_name;
  for (const InputFormat& format : input_formats()) {
    if (format.check_fields != nullptr && any_file_has(format, *this, names)) {
      format.check_fields(*this);
    }
  }
}

const Field* ReadPlan::needed_field() const {
  const auto needed = std::ranges::find_if(fields, [](const Field& field) {
    return field.name && field.alternatives.empty() && !field.optional;
  });
  return needed == fields.end() ? nullptr : &*needed;
}

std::string no_fields_message(const Field& field, std::string_view what, Format format) {
  return fmt::format(
      "{} needs records with fields, but {} is read as {}; use --format {}{}", field.option, what,
      spell(format), formats_with_fields(),
      field.option == "--where" ? ", or test the text with --where 'text~REGEX'" : "");
}

std::string missing_field_message(const Field& field, std::string_view noun,
                                  std::span<const std::string> found) {
  const std::vector<std::string_view> names = field.names();
  const std::string wanted =
      names.size() == 1 ? '"' + printable(names[0]) + '"' : "any of " + list_of_names(names);
  // A name may have been seen where it was of no use, such as in a notice among tweets.
  std::vector<std::string> others(found.begin(), found.end());
  for (const std::string_view name : names) std::erase(others, name);
  return fmt::format("no {} named {} (found: {}); choose one with {}", noun, wanted,
                     list_of_names(others), field.option);
}

std::string too_large_message(std::string_view what, const ReadLimits& limits) {
  return fmt::format("{} is larger than {}, the most that the memory budget allows; raise --memory",
                     what, format_size(limits.record_bytes));
}

}  // namespace tfidf
