#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "counts/model/model_lookup.hpp"
#include "pipeline/feed.hpp"
#include "pipeline/graphs/graphs.hpp"
#include "pipeline/models.hpp"
#include "weights/row_writer.hpp"
#include "weights/vocabulary.hpp"
#include "weights/weighed_batch.hpp"

namespace tfidf {

/// Compiled term rules and a model's loaded vocabulary. It is made once, and then serves any number
/// of calls and threads. The public `Vectorizer` is a handle on one.
class VectorizerCore {
 public:
  /// The job's settings outlive the vectorizer. The budget leaves room for the input's `needs`.
  VectorizerCore(Job& job, SharedModel model, InputNeeds needs);
  ~VectorizerCore();

  const Vocabulary& vocabulary() const { return *vocabulary_; }

  /// Writes each document's row as soon as it has been read. The job has the same settings as the
  /// one that loaded the model.
  void transform(Job& job, Reading reading, RowWriter& writer) const;

  /// Weighs one document on the calling thread, which needs no job and no graph.
  void transform(std::string_view document, const Warn& warn, const Visitor<RowBatch>& use) const;

 private:
  struct Workspace;
  std::unique_ptr<Workspace> take_workspace() const;
  StartRows start_rows() const;
  std::uint64_t unseen_column(const Key& key) const;

  const Settings& settings_;
  SharedModel model_;
  TermRules rules_;
  MemoryPlan plan_;
  std::optional<ModelLookup> lookup_;
  std::optional<Vocabulary> vocabulary_;

  mutable std::mutex workspaces_mutex_;
  mutable std::vector<std::unique_ptr<Workspace>> idle_workspaces_;
};

/// Loads a model for one run, and writes the rows of the input against it.
void transform_documents(Job& job, SharedModel model, Reading reading, RowWriter& writer);

}  // namespace tfidf
