#pragma once

#include <memory>

#include "pipeline/jobs.hpp"
#include "weights/weighed_batch.hpp"

namespace tfidf {

/// The part of a lane that turns a batch into output.
struct RowOutput {
  WeighedBatch rows;
  std::unique_ptr<RowLane> writer;

  /// In a parallel stage, once `rows` has been started.
  void prepare(RowWriter& owner) {
    if (!writer) writer = owner.make_lane();
    writer->prepare(rows);
  }

  /// In an ordered stage.
  void commit(Monitor& monitor) {
    writer->commit(rows);
    monitor.weights += rows.cell_count();
  }
};

/// Lists the kept terms in column order. The arguments outlive the result.
inline Walk<Column> list_columns(const Selection& selection, const TermWalk& counted,
                                 const Weigher& weigher) {
  return [&](const Visitor<Column>& visit) {
    selection.for_each_column(counted, [&](const TermCount& count) {
      visit({count.term, count.df, count.total, weigher.idf(count.df)});
    });
  };
}

}  // namespace tfidf
