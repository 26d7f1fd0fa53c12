#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "counts/batch/batch_counter.hpp"
#include "counts/model/model_file.hpp"
#include "pipeline/graphs/flow_graph.hpp"
#include "pipeline/groups/group_sorter.hpp"
#include "pipeline/jobs.hpp"
#include "pipeline/memory_plan.hpp"
#include "text/analyzer.hpp"

namespace tfidf {

struct CountLane : Lane {
  RawBatch batch;
  GroupBatch group_batch;
  std::unique_ptr<Analyzer> analyzer;
  BatchCounter counter;
  BatchPlace place;
};

/// What a feed has seen.
struct FeedTotals {
  DocumentCounts documents;
  std::uint64_t last_number = 0;
  std::size_t longest_id = 0;
  std::uint64_t batch_input_bytes = 0;  ///< the sum of `BatchPlace::input_bytes`
  bool any_term = false;
  std::string removed_by;  ///< see `Analyzer::removed_by`

  std::uint64_t rows() const { return documents.all(); }
};

struct FeedParts {
  const Task& task;
  const MemoryPlan& plan;
  const TermRules& rules;
  TempSpace& temp;
  Reader& reader;
};

/// The first three stages of every job that reads text: from input to counted, numbered batches.
class Feed {
 public:
  virtual ~Feed() = default;

  virtual Cut read(CountLane& lane) = 0;
  virtual void count(CountLane& lane) = 0;

  /// In input order. It sets the lane's place.
  virtual void number(CountLane& lane) = 0;

  /// After the last batch.
  virtual void finish() {}

  const FeedTotals& totals() const { return totals_; }

 protected:
  explicit Feed(const FeedParts& parts) : parts_(parts) {}

  const FeedParts& parts() const { return parts_; }
  void start_counting(CountLane& lane, std::size_t text_bytes) const;

  /// Completes the lane's place, and adds its batch to the totals.
  void enter(CountLane& lane, std::uint64_t first_number, std::uint64_t input_bytes);

 private:
  FeedParts parts_;
  FeedTotals totals_;
};

struct RecordWants {
  bool text = false;          ///< carry it as a payload
  bool line_numbers = false;  ///< number each document by its line within its file
};

/// Each record is a document.
std::unique_ptr<Feed> make_record_feed(const FeedParts& parts, RecordWants wants);

/// Each group is a document. This reads and sorts all the input before it returns.
std::unique_ptr<Feed> make_group_feed(const FeedParts& parts);

}  // namespace tfidf
