#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "analyses/rare/rare.hpp"
#include "support/walk.hpp"
#include "weights/row_writer.hpp"

namespace tfidf {

/// Finds the most unusual documents, each set of terms once.
///
/// A score depends on the set alone, and the score needed to enter the list only rises. So a set
/// that is on the list in the end has been on it since it first appeared, and its repeats are
/// exact.
class RareFinder final : public RowWriter {
 public:
  /// `report` is given the finds: highest first, and ties in input order.
  RareFinder(std::uint64_t count, Report<RareDocument> report)
      : count_(count), report_(std::move(report)) {}

  void begin(const Shape& shape, const WriterRoom& room) override;
  std::unique_ptr<RowLane> make_lane() override;
  void finish() override;

  /// The part of the writer's shared memory that the list's terms may take. By default it is 3/4.
  void set_memory_limit(std::size_t bytes) { memory_limit_ = bytes; }

 private:
  class Lane;

  struct Find {
    double score;
    std::uint64_t row;
    std::uint64_t repeats;
    std::uint64_t offset;  ///< of its `ShownDocument` in `documents_`
    std::size_t size;
  };
  using Finds = std::map<std::string, Find, std::less<>>;  ///< by sorted terms

  struct Better {
    bool operator()(Finds::iterator a, Finds::iterator b) const {
      if (a->second.score != b->second.score) return a->second.score > b->second.score;
      return a->second.row < b->second.row;
    }
  };

  void for_each(const Visitor<RareDocument>& visit) const;
  void offer(std::string_view terms, Find find, std::string_view document);

  std::uint64_t count_;
  Report<RareDocument> report_;
  std::size_t memory_limit_ = 0;
  std::size_t memory_ = 0;
  std::optional<SpillBuffer> documents_;
  Finds finds_;
  std::set<Finds::iterator, Better> ranking_;
  std::atomic<double> bar_ = -1;  ///< the last score on the list, once it is full
};

}  // namespace tfidf
