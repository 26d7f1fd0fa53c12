#include "input/records/report_merger.hpp"

#include <array>
#include <utility>

#include "input/formats.hpp"

namespace tfidf {

ReportMerger::ReportMerger(const ReadPlan& plan, Warn warn)
    : plan_(plan),
      warn_(std::move(warn)),
      next_number_(plan.options.first_id),
      fields_seen_(plan.fields.size()) {}

InputPlace ReportMerger::merge(const BatchContents& contents, const ParseReport& report) {
  const InputPlace place = next_place(contents);
  const auto placed = [&](const Diagnostic& diagnostic) {
    return fmt::format("{}:{}: {}", diagnostic.file.empty() ? contents.name : diagnostic.file,
                       place.first_line + diagnostic.line, diagnostic.text);
  };
  for (const Diagnostic& diagnostic : report.diagnostics) {
    if (should_show(diagnostic)) warn(placed(diagnostic));
  }
  if (report.fault) throw Error(placed(*report.fault));
  if (report.error) std::rethrow_exception(report.error);
  if (contents.error) std::rethrow_exception(contents.error);

  for (std::size_t kind = 0; kind < damage_.size(); ++kind) damage_[kind] += report.damage[kind];
  track_fields(contents, report);
  next_number_ += report.numbers;
  next_line_ = contents.ends_file ? 1 : next_line_ + report.lines;
  return place;
}

bool ReportMerger::should_show(const Diagnostic& diagnostic) {
  if (diagnostic.kind == Diagnostic::Kind::damage) return damage_shown_++ < most_damage_shown;
  return diagnostic.kind == Diagnostic::Kind::note || !std::exchange(hinted_, true);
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
  if (!contents.ends_file) return;
  if (file_has_fields_ && !file_has_text_ && files_without_text_.size() < most_damage_shown) {
    files_without_text_.push_back(contents.name);
  }
  file_has_fields_ = file_has_text_ = false;
}

void ReportMerger::finish() const {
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

  if (first_with_fields_.empty()) return;
  for (std::size_t index = 0; index < fields_seen_.size(); ++index) {
    if (fields_seen_[index]) continue;
    const Field& field = plan_.fields[index];
    std::string message = missing_field_message(field, "field", fields_found_);
    for (const InputFormat& format : input_formats()) {
      if (format.explain_missing_field == nullptr) continue;
      format.explain_missing_field(plan_, field, fields_found_, message);
    }
    fail("{}: {}", first_with_fields_, message);
  }
  for (const std::string& name : files_without_text_) {
    warn(fmt::format("{}: no record of this file has the text field; check --field", name));
  }
}

void ReportMerger::warn(std::string_view message) const {
  if (warn_) warn_(message);
}

}  // namespace tfidf
