#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "input/reader.hpp"
#include "pipeline/memory_plan.hpp"
#include "text/analyzer.hpp"

namespace tfidf {

struct SoughtTerms;

/// The parts of a record that travel with its counts, to be found in its `Row`.
struct Carried {
  bool id = true;
  bool fields = true;
  bool text = false;
  bool as_digest = false;  ///< the text is replaced by its 128-bit hash, which is not UTF-8
};

/// Gives an analyzer that stands in front of that of the term options, and may find terms by other
/// means. Those still pass the steps that see one word alone, such as stop words. Thread-safe.
using WrapAnalyzer = std::function<std::unique_ptr<Analyzer>(std::unique_ptr<Analyzer>)>;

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
  WrapAnalyzer wrap_analyzer;        ///< if set, blank records are analysed too
  RecordChooser* chooser = nullptr;  ///< only for a `Corpus`
  /// If set, only these terms are counted apart, and only the documents that hold one have cells
  /// and carry anything: see `TermSieve`. It is for a `Corpus` without groups.
  const SoughtTerms* sought = nullptr;
};

}  // namespace tfidf
