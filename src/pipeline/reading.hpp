#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "input/reader.hpp"
#include "pipeline/memory_plan.hpp"
#include "text/analyzer.hpp"

namespace tfidf {

class Dictionary;

/// The parts of a record that travel with its counts, to be found in its `Row`.
struct Carried {
  bool id = true;
  bool fields = true;
  bool text = false;
  bool as_digest = false;  ///< the text is replaced by its 128-bit hash, which is not UTF-8
};

/// Gives a record's terms to the sink, with the help of the analyzer of the term options. Threads
/// call it at the same time, each with its own analyzer.
using AnalyzeRecord = std::function<void(const Record&, Analyzer&, TermSink&)>;

/// Sees each record while a corpus is counted, and chooses those that count. The others become
/// blank documents, so a record's row is the same whether or not it was chosen.
class RecordChooser {
 public:
  /// Each lane of the graph has its own.
  class Lane {
   public:
    virtual ~Lane() = default;
    /// Lanes are called at the same time. Blank records come here too.
    virtual bool choose(const Record& record) = 0;
    /// Follows the records of each batch or slice, one lane at a time, in input order.
    virtual void commit(const InputPlace& place) = 0;
  };

  /// Comes before any lane is made.
  virtual void begin(const MemoryPlan& plan) = 0;
  virtual std::unique_ptr<Lane> make_lane() = 0;

 protected:
  ~RecordChooser() = default;
};

/// What a job reads. Whatever is set here, a batch that outgrows its lane is taken in slices.
struct Reading {
  DocumentSources sources;
  std::vector<FieldRequest> fields;
  Carried carried;
  /// Numbers each document by its line within its file, where it would count on across files.
  bool numbers_by_line = false;
  RowMatching matching = RowMatching::by_id;
  /// If set, it is called for every record, blank ones too. That is slower: lines then come one at
  /// a time, and stop words and stems are worked out for each word instead of each distinct word.
  AnalyzeRecord analyze;
  RecordChooser* chooser = nullptr;  ///< only for a `Corpus`
  /// If set, only these terms are counted apart, and only the documents that hold one have cells
  /// and carry anything: see `TermSieve`. It is for a `Corpus` without `analyze` or groups.
  const Dictionary* sought = nullptr;
};

}  // namespace tfidf
