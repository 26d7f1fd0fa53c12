// Runs any analysis. Nothing here knows one from another.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "python/native/options.hpp"
#include "python/native/texts.hpp"

namespace tfidf::python {

/// One argument that holds documents: files, or else columns of which the first is the text.
struct AnalysisInput {
  std::string argument;
  std::vector<std::string> paths;
  /// The options of `Files`, or a frame's `field`. One named `zone` is no option, but gives the
  /// zone of the column of times.
  Keywords reading;
  std::vector<std::pair<std::string, std::shared_ptr<Texts>>> columns;
};

struct AnalysisCall {
  std::string analysis;
  Keywords keywords;
  ArgumentNames argument_names;
  std::vector<AnalysisInput> inputs;
  std::optional<std::string> model;
  std::optional<std::string> query;
  std::vector<std::string> show;
  bool wants_assignments = false;
};

/// Returns the answer, the types of its columns, the assignments, and the number of documents in
/// the first input. The answer and the assignments are dicts of columns, in which a document with
/// no id is its position from 0.
py::tuple run_analysis(const AnalysisCall& call);

}  // namespace tfidf::python
