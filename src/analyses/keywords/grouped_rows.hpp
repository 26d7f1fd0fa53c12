#pragma once

#include <cstdint>
#include <span>

#include "analyses/keywords/group_index.hpp"
#include "weights/row.hpp"

namespace tfidf {

/// Gives the rows of a replay with their groups. Each lane has its own.
class GroupedRows {
 public:
  explicit GroupedRows(const GroupIndex& groups) : groups_(groups) {}

  /// Calls `visit(row, group)` for each row of the batch that has a term, and therefore a group.
  template <class Visit>
  void for_each(Rows& rows, Visit visit) {
    std::span<const std::uint64_t> ahead;
    while (const Row* row = rows.next()) {
      if (ahead.empty()) {
        groups_.find_groups(row->index, found_, scratch_);
        ahead = found_;
      }
      if (!row->cells.empty()) visit(*row, ahead.front());
      ahead = ahead.subspan(1);
    }
  }

 private:
  const GroupIndex& groups_;
  Buffer<std::uint64_t> found_;
  Buffer<char> scratch_;
};

}  // namespace tfidf
