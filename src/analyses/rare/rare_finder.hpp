#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "analyses/rare/rare_document.hpp"
#include "support/walk.hpp"
#include "weights/row_writer.hpp"

namespace tfidf {

/// Finds the most unusual documents, each set of terms once.
///
/// A score depends on the set alone, and the bar for the list only rises. So a set that is on the
/// list in the end has been on it since it first came, and its repeats are counted exactly.
class RareFinder final : public RowWriter {
 public:
  /// `report` is given the finds: highest first, and ties in input order.
  RareFinder(std::uint64_t count, Report<RareDocument> report)
      : count_(count), report_(std::move(report)) {}

  WriterNeeds needs() const override { return {.text = true}; }
  void begin(const Shape& shape, const WriterRoom& room) override;
  std::unique_ptr<RowLane> make_lane() override;
  void finish() override;

 private:
  class Lane;

  struct Find {
    double score;
    std::uint64_t row;
    std::uint64_t repeats;
    std::uint64_t offset;  ///< in `texts_`, of the id and then the text
    std::size_t id_size;
    std::size_t text_size;
    std::optional<std::uint64_t> number;
  };
  using Finds = std::map<std::string, Find, std::less<>>;  ///< by sorted terms

  struct Better {
    bool operator()(Finds::iterator a, Finds::iterator b) const {
      if (a->second.score != b->second.score) return a->second.score > b->second.score;
      return a->second.row < b->second.row;
    }
  };

  void for_each(const Visitor<RareDocument>& visit) const;
  void offer(std::string_view terms, std::uint64_t row, const RareDocument& document);

  std::uint64_t count_;
  Report<RareDocument> report_;
  std::size_t memory_limit_ = 0;
  std::size_t memory_ = 0;
  std::optional<SpillBuffer> texts_;
  Finds finds_;
  std::set<Finds::iterator, Better> ranking_;
  std::atomic<double> bar_ = -1;  ///< the last score on the list, once it is full
};

}  // namespace tfidf
