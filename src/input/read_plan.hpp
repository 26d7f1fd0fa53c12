// The input options, checked against the formats of the files to be read.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/originals/original_records.hpp"
#include "input/reader.hpp"
#include "input/where/record_test.hpp"
#include "support/regex.hpp"
#include "times/time_range.hpp"
#include "times/time_reader.hpp"

namespace tfidf {

inline constexpr std::string_view bluesky_text = "commit.record.text";

/// The fields that are tried for the text when --field is not given, in order of preference.
inline constexpr std::array<std::string_view, 9> usual_text_fields{
    "full_text", "text", "message", "msg", "log", "content", "body", "tweet", bluesky_text};

/// Ignores ASCII letter case.
bool is_usual_text_field(std::string_view name);

struct Field {
  enum class Role { text, id, requested, tested };
  Role role = Role::text;
  std::optional<std::string> name;  ///< nothing for the default text field
  std::string_view option = "--field";

  /// If there are any, the field is the first of these that a record has, and `name` is the first.
  std::vector<std::string> alternatives;

  bool optional = false;  ///< whether it is no failure if no record has it
  bool some_files_may_lack = false;
  bool numeric = false;  ///< whether only its value as a number matters, and not its spelling

  /// The names that it may have, in order of preference.
  std::vector<std::string_view> names() const;
};

struct ReadPlan {
  /// Throws `UsageError`. `names` are those of the files, which may tell their formats. An option
  /// for one format is accepted if it suits any of `all_names`, the files of all sources.
  ReadPlan(InputOptions input, std::span<const FieldRequest> requests,
           const ReadLimits& read_limits, std::span<const std::string> names,
           std::span<const std::string> all_names);

  /// The first field that cannot be done without in a format that has none, or null.
  const Field* needed_field() const;

  bool copies_records() const { return originals && originals->on_record; }

  InputOptions options;
  ReadLimits limits;
  std::vector<Field> fields;  ///< text fields (at least one), then the id, requests and tested ones
  std::vector<RecordTest> tests;
  TimeRules time_rules;
  std::optional<TimeRange> time_range;  ///< of --since and --until
  std::size_t time_field = 0;  ///< if there is a range, the index of the field that it tests
  std::optional<Regex> record_start;
  std::shared_ptr<const OriginalRecords> originals;  ///< may be null
  std::string temp_dir;                              ///< see `DocumentSource`
  RowMatching matching = RowMatching::by_id;
  bool one_file = true;          ///< whether the first file is sure to be the only one
  bool is_live = false;          ///< see `DocumentSource`
  bool is_followed = false;      ///< likewise
  bool has_json_memory = false;  ///< whether the job has set memory aside for the JSON parser
};

/// The message for a field that is asked of `what`, which is read in a `format` that has none.
std::string no_fields_message(const Field& field, std::string_view what, Format format);

/// The message for a field that is not among those `found`. `noun` is what the format calls a
/// field. The caller adds the file and line.
std::string missing_field_message(const Field& field, std::string_view noun,
                                  std::span<const std::string> found);

/// The message for a record over the size limit. The caller adds the file and line.
std::string too_large_message(std::string_view what, const ReadLimits& limits);

}  // namespace tfidf
