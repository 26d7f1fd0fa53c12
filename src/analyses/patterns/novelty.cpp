#include "analyses/patterns/novelty.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace tfidf {
namespace {

// These are fixed, so that the alerts do not depend on the budget. They come to about 6 MB.
constexpr std::size_t most_recent_kinds = 30'000;
constexpr std::size_t most_counted_contexts = 80'000;

}  // namespace

Novelty::Novelty(Job& job, const KindFinder& baseline)
    : variable_contexts_(baseline.variable_contexts()),
      baseline_(baseline.spare_memory().split(1, 7)[0], job.temp) {
  baseline.walk_kinds(
      [&](const LineKind& kind) { baseline_.push_back(hash_words(kind.line_template.words)); });
  baseline_.flush();
  for (const std::string& words : baseline.sample()) {
    if (variants_.size() > most_counted_contexts / 2) break;
    count_variants(words);
  }
}

bool Novelty::is_first_of_new_kind(std::string_view masked_line) {
  LineTemplate line_template = LineTemplate::of(masked_line);
  variable_contexts_.apply(line_template);
  const std::uint64_t kind = hash_words(line_template.words);
  return !is_in_baseline(kind) && !remember(kind) && !count_variants(line_template.words);
}

bool Novelty::is_in_baseline(std::uint64_t kind) {
  std::uint64_t low = 0;
  for (std::uint64_t high = baseline_.size(); low < high;) {
    const std::uint64_t middle = low + (high - low) / 2;
    if (baseline_.get(middle, scratch_) < kind) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < baseline_.size() && baseline_.get(low, scratch_) == kind;
}

bool Novelty::remember(std::uint64_t kind) {
  if (!recent_kinds_.insert(kind).second) return true;
  const bool known = earlier_kinds_.contains(kind);
  if (recent_kinds_.size() == most_recent_kinds) earlier_kinds_ = std::exchange(recent_kinds_, {});
  return known;
}

bool Novelty::count_variants(std::string_view words) {
  if (variants_.size() > most_counted_contexts) {
    // Nearly all contexts have seen one word. Those that have seen more are worth keeping.
    std::erase_if(variants_, [](const auto& context) { return context.second <= 1; });
    if (variants_.size() > most_counted_contexts / 2) variants_.clear();
  }
  const WordContexts contexts(words);
  // If one of the words is a value, the kind is a known one with another name in it. Its other
  // contexts are then not counted, because they would only fill the table.
  for (std::size_t place = 0; place < contexts.size(); ++place) {
    const auto found = variants_.find(contexts.context(place));
    if (found == variants_.end()) continue;
    const std::uint32_t variants = found->second + (contexts.is_evidence(place) ? 1 : 0);
    if (contexts.is_value(place, variants)) {
      found->second = std::min(variants, UINT32_MAX - 1);
      return true;
    }
  }
  for (std::size_t place = 0; place < contexts.size(); ++place) {
    if (contexts.is_evidence(place)) ++variants_[contexts.context(place)];
  }
  return false;
}

}  // namespace tfidf
