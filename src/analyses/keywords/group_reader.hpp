#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "analyses/keywords/group_index.hpp"
#include "analyses/keywords/grouping.hpp"
#include "pipeline/reading.hpp"
#include "support/error.hpp"
#include "support/regex.hpp"

namespace tfidf {

/// Finds each record's group while a corpus counts its terms. A record with no group gives none.
class GroupReader {
 public:
  /// `after_batch` is called whenever the index has grown. Throws for a bad pattern, format or
  /// zone.
  GroupReader(const Grouping& grouping, GroupIndex& index, std::size_t batch_memory,
              std::function<void()> after_batch);

  /// It must not outlive the reader.
  Reading reading(Origin origin);

  /// Tells of the records that were left out. Throws `Error` if not one had a time.
  void report(const Warn& warn) const;

 private:
  class Lane;

  const Grouping& grouping_;
  GroupIndex& index_;
  std::size_t batch_memory_;  ///< the most that the keys of one batch may take
  std::function<void()> after_batch_;
  std::optional<Regex> pattern_;
  std::uint64_t left_out_ = 0;
  std::string first_left_out_;  ///< its place, and what its time field holds
};

}  // namespace tfidf
