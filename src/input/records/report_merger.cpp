#include "input/records/report_merger.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "input/formats.hpp"
#include "support/text.hpp"

namespace tfidf {

ReportMerger::ReportMerger(const ReadPlan& plan, Warn warn)
    : plan_(plan),
      warn_(std::move(warn)),
      next_number_(plan.options.first_id),
      fields_seen_(plan.fields.size()) {}

void ReportMerger::merge(const BatchContents& contents, const ParseReport& report) {
  const InputPlace place = next_place(contents);
  const auto place_of = [&](const Diagnostic& diagnostic) {
    InputPlace own = place;
    if (!diagnostic.file.empty()) own.file_name = diagnostic.file;
    return own.name_of_line(diagnostic.line);
  };
  const auto placed = [&](const Diagnostic& diagnostic) {
    return fmt::format("{}: {}", place_of(diagnostic), diagnostic.text);
  };
  for (const Diagnostic& diagnostic : report.diagnostics) {
    if (diagnostic.kind == Diagnostic::Kind::no_time) {
      if (first_without_time_.empty()) first_without_time_ = place_of(diagnostic);
    } else if (should_show(diagnostic)) {
      warn(placed(diagnostic));
    }
    if (diagnostic.kind == Diagnostic::Kind::damage && first_damaged_file_.empty()) {
      first_damaged_file_ = diagnostic.file.empty() ? contents.name : diagnostic.file;
    }
  }
  check_early_damage(report);
  if (report.fault) throw Error(placed(*report.fault));
  if (report.error) std::rethrow_exception(report.error);
  if (contents.error) std::rethrow_exception(contents.error);

  for (std::size_t kind = 0; kind < damage_.size(); ++kind) damage_[kind] += report.damage[kind];
  damaged_records_ += report.damaged_records;
  track_fields(contents, report);
  count_records(contents, report);
  next_number_ += report.numbers;
  next_line_ = contents.ends_file ? 1 : next_line_ + report.lines;
}

bool ReportMerger::should_show(const Diagnostic& diagnostic) {
  if (diagnostic.kind == Diagnostic::Kind::damage) return damage_shown_++ < most_damage_shown;
  return diagnostic.kind == Diagnostic::Kind::note || hints_shown_.insert(diagnostic.kind).second;
}

void ReportMerger::track_fields(const BatchContents& contents, const ParseReport& report) {
  for (std::size_t index = 0; index < report.fields_seen.size(); ++index) {
    if (first_with_fields_.empty()) first_with_fields_ = contents.name;
    file_has_fields_ = true;
    if (!report.fields_seen[index]) continue;
    fields_seen_[index] = true;
    if (plan_.fields[index].role == Field::Role::text) file_has_text_ = true;
  }
  for (const std::string& name : report.fields_found) list_field(fields_found_, name);
  if (!report.unusable_text.empty()) unusable_text_ = report.unusable_text;
  if (!contents.ends_file) return;
  if (file_has_fields_ && !file_has_text_ && files_without_text_.size() < most_damage_shown) {
    files_without_text_.push_back(contents.name);
  }
  file_has_fields_ = file_has_text_ = false;
}

void ReportMerger::count_records(const BatchContents& contents, const ParseReport& report) {
  records_.passed += report.records.passed;
  records_.rejected += report.records.rejected;
  records_.without_time += report.records.without_time;
  records_.with_time += report.records.with_time;
  records_.without_text += report.records.without_text;
  if (report.numbers > 0) records_.empty_rows += std::exchange(records_.last_empty_rows, 0);
  records_.empty_rows += report.records.empty_rows;
  records_.last_empty_rows += report.records.last_empty_rows;
  if (contents.ends_file) records_.last_empty_rows = 0;
}

void ReportMerger::finish() const {
  report_damage();
  check_fields();
  check_total_damage();
  report_missing_times();
  report_counts();
}

/// It counts by the records' numbers, so the verdict does not depend on where batches were cut.
void ReportMerger::check_early_damage(const ParseReport& report) {
  if (plan_.options.lenient || plan_.is_live || numbers_used() >= early_records) return;
  const auto count = [&] { return std::reduce(early_damage_.begin(), early_damage_.end()); };
  for (const auto [number, kind] : report.first_damaged) {
    if (numbers_used() + number < early_records && count() <= most_damaged_early) {
      ++early_damage_[static_cast<std::size_t>(kind)];
    }
  }
  if (numbers_used() + report.numbers < early_records || count() <= most_damaged_early) return;
  refuse_damage(fmt::format("more than {} of the first {}", most_damaged_early, early_records),
                early_damage_);
}

void ReportMerger::check_total_damage() const {
  if (plan_.options.lenient || damaged_records_ <= most_damage_excused ||
      damaged_records_ * records_per_damaged <= numbers_used()) {
    return;
  }
  refuse_damage(
      fmt::format("{} of {}", damaged_records_, std::max(numbers_used(), damaged_records_)),
      damage_);
}

void ReportMerger::refuse_damage(std::string_view amount, const DamageCounts& kinds) const {
  std::array<std::string_view, 3> remedies{"name the input's encoding with --encoding",
                                           "check --format and how the input is quoted",
                                           "check --delimiter and how the cells are quoted"};
  if (plan_.options.format == Format::files) remedies[1] = "choose the files with --include";
  fail("{}: {} records are damaged; {}, or go on with --lenient", first_damaged_file_, amount,
       remedies[std::ranges::max_element(kinds) - kinds.begin()]);
}

void ReportMerger::report_damage() const {
  constexpr std::array<std::string_view, 3> outcomes{"with invalid bytes, read as spaces",
                                                     "broken and left blank",
                                                     "with too few or too many cells"};
  std::string total;
  for (std::size_t kind = 0; kind < damage_.size(); ++kind) {
    if (damage_[kind] == 0) continue;
    total += fmt::format("{}{} record{} {}", total.empty() ? "" : "; ", damage_[kind],
                         damage_[kind] == 1 ? "" : "s", outcomes[kind]);
  }
  if (!total.empty()) warn(fmt::format("in all, {} (--strict stops at the first)", total));
}

void ReportMerger::check_fields() const {
  if (first_with_fields_.empty()) {
    if (!missing_in_previous_.empty()) throw Error(missing_in_previous_);
    return;
  }
  bool has_text = false;
  for (std::size_t index = 0; index < fields_seen_.size(); ++index) {
    const Field& field = plan_.fields[index];
    has_text = has_text || (fields_seen_[index] && field.role == Field::Role::text);
  }
  for (std::size_t index = 0; index < fields_seen_.size(); ++index) {
    const Field& field = plan_.fields[index];
    if (next_ != nullptr && field.role != Field::Role::text) {
      // Each source has its own options, so the next may have this field elsewhere, or not at all.
      const std::vector<Field>& later = next_->plan_.fields;
      const auto same = std::ranges::find_if(later, [&](const Field& other) {
        return other.role == field.role && other.name == field.name;
      });
      if (same != later.end()) {
        if (fields_seen_[index]) {
          next_->fields_seen_[same - later.begin()] = true;
        } else if (next_->missing_in_previous_.empty()) {
          next_->missing_in_previous_ = explain_missing(field);
        }
        continue;
      }
    }
    if (fields_seen_[index]) continue;
    // One of several text fields may be rare, as a log's "error" is.
    if (field.role != Field::Role::text || !has_text) throw Error(explain_missing(field));
    warn(explain_missing(field));
  }
  for (const std::string& name : files_without_text_) {
    warn(fmt::format("{}: no record of this file has the text field; check --field", name));
  }
}

std::string ReportMerger::explain_missing(const Field& field) const {
  if (!field.name && !unusable_text_.empty()) {
    return fmt::format("{0}: \"{1}\" never holds text; give --field a path such as {1}.KEY",
                       first_with_fields_, printable(unusable_text_));
  }
  if (fields_found_.empty() && damage_[static_cast<std::size_t>(Damage::broken_record)] > 0) {
    return fmt::format(
        "{}: no line is a record with fields; if this is JSON over several lines, remove what "
        "comes before its first bracket",
        first_with_fields_);
  }
  std::string message = missing_field_message(field, "field", fields_found_);
  for (const InputFormat& format : input_formats()) {
    if (format.explain_missing_field == nullptr) continue;
    format.explain_missing_field(plan_, field, fields_found_, message);
  }
  return fmt::format("{}: {}", first_with_fields_, message);
}

void ReportMerger::report_missing_times() const {
  const std::uint64_t count = records_.without_time;
  if (count == 0) return;
  if (records_.with_time == 0) {
    fail(
        "no record has a time {} (the first is at {}); choose its field with --time, or give its "
        "form with --time-format",
        plan_.options.time_format ? "in the form given" : "in a known form", first_without_time_);
  }
  warn(fmt::format("{} {} no time that can be read, and {} left out (the first is at {})", count,
                   count == 1 ? "record has" : "records have", count == 1 ? "is" : "are",
                   first_without_time_));
}

void ReportMerger::report_counts() const {
  if (const std::uint64_t count = records_.without_text; count > 0) {
    warn(fmt::format("{} {} no text, and {} blank", count,
                     count == 1 ? "record has" : "records have", count == 1 ? "is" : "are"));
  }
  if (const std::uint64_t count = records_.empty_rows; count > 0) {
    warn(fmt::format(
        "{} empty {} skipped, so later documents have lower numbers than their rows; to keep an "
        "empty row, write \"\" in a table of one column, or fill any cell in a wider one",
        count, count == 1 ? "row is" : "rows are"));
  }
  if (records_.rejected == 0 || records_.passed > 0) return;
  std::string tests;
  for (const RecordTest& test : plan_.tests) {
    tests += (tests.empty() ? "" : " and ") + test.describe();
  }
  if (!tests.empty()) tests.insert(0, " --where ");
  if (plan_.options.since) tests += " --since " + excerpt(*plan_.options.since);
  if (plan_.options.until) tests += " --until " + excerpt(*plan_.options.until);
  warn("no record passes" + tests);
}

void ReportMerger::warn(std::string_view message) const {
  if (warn_) warn_(message);
}

}  // namespace tfidf
