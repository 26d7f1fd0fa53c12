// A model records what made its terms: the tokenizer's revision, the Japanese dictionary and the
// versions of libraries. This file holds all the rules for writing, comparing and merging them.
#pragma once

#include <cstdint>
#include <string>

#include "counts/model/model_file.hpp"
#include "support/error.hpp"
#include "text/analyzer.hpp"

namespace tfidf {

/// Fills in the revision and the identity. `rules` must be those of the header's recipe.
void record_provenance(ModelHeader& header, const TermRules& rules);

/// Warns if `rules` may give other terms than the model was fitted with.
void warn_of_other_provenance(const ModelFile& model, const TermRules& rules, const Warn& warn);

/// Follows the models of a merge. The sum gets the newest revision among them, and this program's
/// libraries if any model has them, so a running total warns only once after an upgrade.
class MergedProvenance {
 public:
  MergedProvenance(const ModelFile& first, Warn warn);

  /// Throws `Error` for a model from another Japanese dictionary. Warns of the first model from
  /// an outdated or unknown revision, and of the first from other libraries.
  void add(const ModelFile& model);

  void record(ModelHeader& sum) const;

 private:
  const ModelFile& first_;
  Warn warn_;
  std::uint64_t own_revision_;
  std::string own_libraries_;
  std::uint64_t revision_;
  std::string libraries_;
  bool has_warned_of_revision_ = false;
  bool has_warned_of_libraries_ = false;
};

}  // namespace tfidf
