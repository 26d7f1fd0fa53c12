// The core's jobs, for scikit-learn's vectorizers. Python chooses the columns and the idf.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/corpus.hpp"
#include "python/native/call.hpp"
#include "python/native/hashed_rows.hpp"
#include "python/native/model.hpp"
#include "python/native/terms.hpp"

namespace tfidf::python {

/// Documents after the first pass.
class CountedDocuments {
 public:
  /// Without `keeps_rows`, there is only the model.
  CountedDocuments(const Settings& settings, const Documents& documents, bool keeps_rows);

  const MemoryModel& model() const { return *model_; }

  /// Gives the matrix's arrays, and frees the rows.
  py::tuple take_matrix(const GivenWeights& weights, ValueType type);

 private:
  Call call_;

  std::optional<Corpus> corpus_;
  std::optional<MemoryModel> model_;
};

/// Compiled term rules, for any number of calls. The caller holds the GIL.
class TermCounter {
 public:
  /// Only the term settings and the resources are used.
  explicit TermCounter(const Settings& settings);
  ~TermCounter();

  const Settings& settings() const { return settings_; }

  /// Why these rules may give other terms than the model was fitted with, if they may.
  std::vector<std::string> provenance_warnings(const MemoryModel& model) const;

  /// `text` is valid UTF-8.
  py::list terms_of(std::string_view text);

  std::unique_ptr<CountedDocuments> count(const Documents& documents, bool keeps_rows) const;

  /// These give the matrix's arrays, in one pass.
  py::tuple transform(const Documents& documents, const GivenWeights& weights, ValueType type);
  py::tuple hash(const Documents& documents, const Hashing& hashing);

 private:
  struct Workspace;
  std::unique_ptr<Workspace> take_workspace();

  Settings settings_;
  TermRules rules_;

  /// One is taken for each use, because a callback lets other threads in.
  std::vector<std::unique_ptr<Workspace>> idle_workspaces_;
};

}  // namespace tfidf::python
