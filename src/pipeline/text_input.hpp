#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/feed.hpp"
#include "pipeline/jobs.hpp"
#include "pipeline/memory_plan.hpp"

namespace tfidf {

/// The input of a job that reads text: its term rules, memory plan, reader and feed.
class TextInput {
 public:
  /// Checks the options and the paths, and reads nothing. See `JobTraits` for `one_pass`.
  TextInput(const Task& task, Documents documents, TempSpace& temp, bool one_pass);

  /// Starts to read. `with_text` is for `rare`, which also tells several files apart in its ids.
  Feed& open(bool with_text);

  /// Frees all but the totals, which it returns.
  FeedTotals close();

  const MemoryPlan& plan() const { return plan_; }
  const std::string& dictionary_identity() const { return rules_.dictionary_identity(); }

  /// The name that goes before the numbers of a batch's documents, if any.
  const std::string* file_of(const BatchPlace& place) const {
    return file_names_.empty() ? nullptr : &file_names_[place.file];
  }

 private:
  const Task& task_;
  TempSpace& temp_;
  TermRules rules_;
  MemoryPlan plan_;
  std::vector<std::string> file_names_;
  std::optional<Reader> reader_;
  std::unique_ptr<Feed> feed_;
};

/// Says why text gave no terms. `later_rule` is the limit that removed the counted ones, if any.
void warn_of_no_terms(const Task& task, const FeedTotals& totals,
                      std::optional<std::string_view> later_rule);

}  // namespace tfidf
