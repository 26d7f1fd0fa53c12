#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "counts/batch/batch_counter.hpp"
#include "counts/batch/term_sieve.hpp"
#include "counts/model/model_file.hpp"
#include "pipeline/graphs/flow_graph.hpp"
#include "pipeline/job.hpp"
#include "pipeline/memory_plan.hpp"
#include "pipeline/reading.hpp"

namespace tfidf {

/// Runs `work`, and returns the `Error` that it throws, if any. Other exceptions pass.
template <class Work>
std::exception_ptr error_of(Work work) {
  try {
    work();
    return nullptr;
  } catch (const Error&) {
    return std::current_exception();
  }
}

/// A lane that counts terms. A feed derives from it to add the buffers of its own input.
struct CountLane {
  virtual ~CountLane() = default;

  std::unique_ptr<Analyzer> analyzer;
  WordRules word_rules;  ///< what the analyzer leaves for the counter to apply
  BatchCounter counter;
  std::optional<TermSieve> sieve;    ///< see `Reading::sought`
  Buffer<TermColumn> model_columns;  ///< scratch space, for a job with a model
  BatchPlace place;
  std::string_view file_name;

  /// What ended the batch early. The documents before it are whole, but the frequencies of the
  /// batch's terms may include a part of the one that failed.
  std::exception_ptr fault;

  /// See record_slicer.hpp.
  virtual bool has_more_slices() const { return false; }

  CountedBatch batch() const {
    CountedBatch counted = counter.batch();
    counted.file_name = file_name;
    return counted;
  }
};

/// What a feed has seen.
struct FeedTotals {
  DocumentCounts documents;
  std::uint64_t first_source_rows = 0;
  std::uint64_t last_number = 0;
  std::size_t longest_id = 0;
  std::uint64_t batch_input_bytes = 0;  ///< the sum of `BatchPlace::input_bytes`
  std::uint64_t uncounted_tokens = 0;   ///< see `TermSieve::take_uncounted`
  bool any_term = false;
  std::string removed_by;  ///< see `Analyzer::removed_by`

  std::uint64_t rows() const { return documents.all(); }
};

/// The first three stages of the graphs that count: from input to counted, numbered batches. A
/// document is either a record or, with grouping, all the records of a group.
class Feed {
 public:
  /// With grouping, this reads and sorts all the input. The arguments outlive the feed.
  static std::unique_ptr<Feed> open(Job& job, const MemoryPlan& plan, const TermRules& rules,
                                    Reading reading);
  virtual ~Feed() = default;

  virtual std::unique_ptr<CountLane> make_lane() const = 0;

  /// Takes the next batch, and sets the `Lane::units` that it needs.
  virtual Cut read(CountLane& lane, std::size_t& units) = 0;

  /// Runs in parallel.
  virtual void count(CountLane& lane) = 0;

  /// Runs in input order. It sets the lane's place and fault, and raises the batch's warnings.
  virtual void number(CountLane& lane) = 0;

  /// Replaces the lane's counts and place with those of its next slice. It follows `number`, and
  /// may run while other lanes are numbered.
  virtual void count_next_slice(CountLane& /*lane*/) {}

  /// After the last batch.
  virtual FeedTotals finish();

 protected:
  Feed(Job& job, const MemoryPlan& plan, const TermRules& rules, Reading reading);

  Job& job() const { return job_; }
  const MemoryPlan& plan() const { return plan_; }
  const Reading& reading() const { return reading_; }
  Reader& reader() { return reader_; }
  FeedTotals& totals() { return totals_; }

  void start_counting(CountLane& lane, std::size_t memory_limit) const;

  /// Completes the lane's place, and adds its batch to the totals.
  void add_to_totals(CountLane& lane, std::uint64_t first_number, std::uint64_t input_bytes);

 private:
  Job& job_;
  const MemoryPlan& plan_;
  const TermRules& rules_;
  Reading reading_;
  Reader reader_;
  FeedTotals totals_;
};

/// Says why text gave no terms. `later_rule` is the limit that removed the counted ones, if any.
void warn_of_no_terms(const Job& job, const FeedTotals& totals,
                      std::optional<std::string_view> later_rule);

}  // namespace tfidf
