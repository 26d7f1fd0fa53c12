#pragma once

#include <cstddef>
#include <optional>

#include "counts/batch/spool.hpp"
#include "counts/table/frequencies.hpp"
#include "pipeline/feed.hpp"
#include "pipeline/graphs/graphs.hpp"
#include "weights/given_columns.hpp"
#include "weights/row_writer.hpp"
#include "weights/vocabulary.hpp"

namespace tfidf {

/// How much a corpus keeps. Each step costs more than the one before.
enum class Keep {
  frequencies,       ///< only each term's df and total count
  rows,              ///< also the documents, to be replayed
  rows_and_columns,  ///< also a column for each term, and `Vocabulary::entries`
};

/// What a corpus is to be, beside what the job's settings say.
struct CorpusDescription {
  Keep keep = Keep::rows;
  unsigned reserved_percent = 0;   ///< of the free budget, left to the caller from the start
  std::optional<Formula> formula;  ///< replaces that of the settings
  /// The caller will gather all rows in memory, beyond the budget. The corpus then holds as little
  /// beside them as costs no time.
  bool is_gathered = false;
  TermExclusion exclusion;  ///< may be empty; it acts like a limit on df
};

/// The result of the first pass: exact frequencies, and counted documents that can be replayed as
/// weighed rows any number of times. What does not fit the budget lies in temporary files.
class Corpus {
 public:
  /// Reads and counts all the input. The job outlives the corpus.
  Corpus(Job& job, Reading reading, const CorpusDescription& description);

  const FeedTotals& totals() const { return totals_; }
  const MemoryPlan& plan() const { return plan_; }

  /// Every counted term in byte order, whatever the limits. With `Keep::rows`, it can be walked
  /// only before the first replay.
  TermWalk counted_terms() { return frequencies_.walk(); }

  /// What a model of these counts says about them.
  ModelHeader model_header() const;

  // The rest needs more than `Keep::frequencies`.

  const Vocabulary& vocabulary() const { return *vocabulary_; }

  /// What a replay leaves unused of the budget, the reserved share included.
  Budget spare_memory() const;

  /// Gives every document's row, in input order, and shows `phase` as the progress meanwhile.
  /// `given`, unless it is null, replaces the vocabulary's columns, idf and formula.
  void replay(const RowStages& stages, Phase phase, const GivenWeights* given = nullptr);

  /// One replay, from the writer's `begin` to its `finish`.
  void write(RowWriter& writer);

 private:
  void count(Reading reading);
  TermExclusion exclude_function_words(TermExclusion others);
  void choose_vocabulary(const CorpusDescription& description);

  Job& job_;
  TermRules rules_;
  MemoryPlan plan_;
  Frequencies frequencies_;
  std::optional<Spool> spool_;
  FeedTotals totals_;
  std::optional<Vocabulary> vocabulary_;
};

/// The main job: counts all documents, and then writes each one's row.
void weigh_documents(Job& job, Reading reading, RowWriter& writer);

}  // namespace tfidf
