// All that is learnt about which words are variables.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "analyses/patterns/contexts.hpp"
#include "analyses/patterns/line_kind.hpp"
#include "analyses/patterns/open_templates.hpp"
#include "analyses/patterns/path_tree.hpp"
#include "support/walk.hpp"

namespace tfidf {

/// How many of a template's lines may be learnt from.
using TeachingCount = std::function<std::uint64_t(const LineKind&)>;

/// The most frequent templates, as many as a few megabytes hold. Its size is fixed, so that what is
/// learnt does not depend on the budget.
struct TemplateSample {
  /// Requests are left out.
  TemplateSample(const Walk<LineKind>& kinds, const TeachingCount& count_of);

  std::vector<LineTemplate> templates;
  bool is_whole = true;
};

class VariableRules {
 public:
  /// Takes the requests and the open templates. Call it once, before the rest.
  void start(const Walk<LineKind>& templates, const TeachingCount& count_of);

  /// Returns whether anything was learnt that may change what `apply` does.
  bool learn(const TemplateSample& sample) { return contexts_.learn(sample.templates); }

  /// Thread-safe.
  void apply(LineTemplate& line_template) const;

 private:
  PathTree paths_;
  OpenTemplates open_templates_;
  VariableContexts contexts_;
};

}  // namespace tfidf
