#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "analyses/keywords/group_index.hpp"
#include "pipeline/reading.hpp"
#include "support/error.hpp"
#include "support/regex.hpp"
#include "tfidf/analyses.hpp"

namespace tfidf {

/// Finds each record's group while a corpus counts its terms, and chooses the records that have
/// one.
class GroupReader final : public RecordChooser {
 public:
  /// Throws for a bad pattern or zone.
  GroupReader(const KeywordsOptions& grouping, TempSpace& temp);

  /// What the corpus is to read. The result points to this object, and must not outlive it. The
  /// `shown` fields are carried, and come before those of the key.
  Reading reading(DocumentSources sources, const std::optional<std::string>& locale,
                  std::vector<FieldRequest> shown);

  void begin(const MemoryPlan& plan) override;
  std::unique_ptr<Lane> make_lane() override;

  /// After `begin`. It uses the reserved share of the plan.
  GroupIndex& index() { return *index_; }

  /// Tells of the records that were left out. Throws `Error` if not one had a time.
  void report(const Warn& warn) const;

 private:
  class KeyLane;

  const KeywordsOptions& grouping_;
  TempSpace& temp_;
  std::optional<GroupIndex> index_;
  std::size_t key_memory_ = 0;  ///< the most that the keys of one slice may take
  std::size_t shown_fields_ = 0;
  std::optional<Regex> pattern_;
  std::uint64_t left_out_ = 0;
  TimeRules time_rules_;
  std::optional<TimeRange> time_range_;
  std::string first_left_out_;  ///< its place, and what its time field holds
};

}  // namespace tfidf
