#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "input/records/cutter.hpp"
#include "input/records/report.hpp"

namespace tfidf {

/// Merges the parse reports of batches in input order. It turns their relative line and document
/// numbers into absolute ones, issues their warnings and throws their errors.
class ReportMerger {
 public:
  ReportMerger(const ReadPlan& plan, Warn warn);

  /// The place of the batch that is next to be merged.
  InputPlace next_place(const BatchContents& contents) const {
    return {next_number_, next_line_, contents.name, contents.is_list};
  }

  void merge(const BatchContents& contents, const ParseReport& report);
  void finish() const;

  /// The documents so far, with those that --where left out.
  std::uint64_t numbers_used() const { return next_number_ - plan_.options.first_id; }

  /// A field other than the text then has to occur in only one of the two, which `next` checks.
  void continue_in(ReportMerger& next) { next_ = &next; }

 private:
  bool should_show(const Diagnostic& diagnostic);
  void track_fields(const BatchContents& contents, const ParseReport& report);
  void count_records(const BatchContents& contents, const ParseReport& report);
  void check_early_damage(const ParseReport& report);
  void check_total_damage() const;
  [[noreturn]] void refuse_damage(std::string_view amount, const DamageCounts& kinds) const;
  void report_damage() const;
  void check_fields() const;
  std::string explain_missing(const Field& field) const;
  void report_counts() const;
  void report_missing_times() const;
  void warn(std::string_view message) const;

  const ReadPlan& plan_;
  Warn warn_;
  ReportMerger* next_ = nullptr;
  std::uint64_t next_number_;
  std::uint64_t next_line_ = 1;
  DamageCounts damage_{};
  DamageCounts early_damage_{};
  std::uint64_t damaged_records_ = 0;
  std::string first_damaged_file_;
  std::size_t damage_shown_ = 0;
  std::set<Diagnostic::Kind> hints_shown_;
  RecordCounts records_;
  std::string first_without_time_;  ///< its place

  std::string first_with_fields_;  ///< the first file whose records have fields
  std::vector<bool> fields_seen_;
  std::vector<std::string> fields_found_;
  std::string missing_in_previous_;  ///< the error, should this source have no fields at all
  std::string unusable_text_;
  bool file_has_fields_ = false;
  bool file_has_text_ = false;
  std::vector<std::string> files_without_text_;
};

}  // namespace tfidf
