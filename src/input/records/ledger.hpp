#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "input/records/cutter.hpp"
#include "input/records/report.hpp"

namespace tfidf {

/// Adds up the reports of batches in input order, and says what they have to say.
class Ledger {
 public:
  Ledger(const ReadPlan& plan, Warn warn);

  InputPlace settle(const BatchContents& contents, const ParseReport& report);
  void finish() const;

 private:
  bool is_worth_saying(const Remark& remark);
  void track_fields(const BatchContents& contents, const ParseReport& report);
  void warn(std::string_view message) const;

  const ReadPlan& plan_;
  Warn warn_;
  std::uint64_t next_number_;
  std::uint64_t next_line_ = 1;
  DamageCounts damage_{};
  std::size_t damage_shown_ = 0;
  bool hinted_ = false;

  std::string first_with_fields_;  ///< the name of a file
  std::vector<bool> fields_seen_;
  std::vector<std::string> fields_found_;
  bool file_has_fields_ = false;
  bool file_has_text_ = false;
  std::vector<std::string> files_without_text_;
};

}  // namespace tfidf
