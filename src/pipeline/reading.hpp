#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "input/reader.hpp"
#include "text/analyzer.hpp"

namespace tfidf {

/// Gives the terms of each record. Each lane of a graph has its own. An analysis derives from it to
/// count something other than the terms of the text.
class RecordAnalyzer {
 public:
  explicit RecordAnalyzer(std::unique_ptr<Analyzer> analyzer) : analyzer_(std::move(analyzer)) {}
  virtual ~RecordAnalyzer() = default;

  /// Called in parallel with other lanes, for blank records too.
  virtual void analyze(const Record& record, TermSink& sink) {
    if (!record.blank) analyzer_->analyze(record.text, sink);
  }

  /// Called after the last record of each batch, one lane at a time, in input order.
  virtual void commit(const InputPlace& /*place*/) {}

  /// What the term options make of a text.
  Analyzer& text_analyzer() const { return *analyzer_; }

 private:
  std::unique_ptr<Analyzer> analyzer_;
};

/// The parts of a record that travel with its counts, to be found in its `Row`.
struct Carried {
  bool id = true;
  bool fields = true;
  bool text = false;
};

/// What a job reads.
struct Reading {
  Origin origin;
  std::vector<FieldRequest> fields;
  Carried carried;

  /// Numbers each document by its line within its file, where it would count on across files.
  bool numbers_by_line = false;

  /// If set, it makes each lane's analyzer from that of the term options. Thread-safe.
  std::function<std::unique_ptr<RecordAnalyzer>(std::unique_ptr<Analyzer>)> make_analyzer;

  RowMatching matching = RowMatching::by_id;
};

}  // namespace tfidf
