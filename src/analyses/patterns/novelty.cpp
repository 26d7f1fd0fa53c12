#include "analyses/patterns/novelty.hpp"

#include <utility>

namespace tfidf {
namespace {

// These are fixed, so that the alerts do not depend on the budget. They come to about 7 MB.
constexpr std::size_t most_recent_kinds = 30'000;
constexpr std::size_t most_counted_contexts = 80'000;

}  // namespace

Novelty::Novelty(const KindFinder& old_logs) : old_logs_(old_logs) {
  const TemplateSample sample(old_logs.kinds(), &LineKind::count);
  for (const LineTemplate& kind : sample.templates) {
    if (variants_.size() > most_counted_contexts / 2) break;
    count_variants(kind);
  }
}

bool Novelty::is_first_of_new_kind(LineTemplate line_template) {
  if (!old_logs_.is_news(line_template, scratch_) || remember(line_template.hash())) return false;
  // A novel template shares no context with the old logs, so it is silenced only by others like it
  // that were reported.
  return !count_variants(line_template);
}

bool Novelty::remember(std::uint64_t kind) {
  if (!recent_kinds_.insert(kind).second) return true;
  const bool known = earlier_kinds_.contains(kind);
  if (recent_kinds_.size() == most_recent_kinds) earlier_kinds_ = std::exchange(recent_kinds_, {});
  return known;
}

bool Novelty::count_variants(const LineTemplate& kind) {
  if (variants_.size() > most_counted_contexts) {
    // Nearly all contexts have seen one word. Those that have seen more are worth keeping.
    std::erase_if(variants_, [](const auto& context) { return context.second.count <= 1; });
    if (variants_.size() > most_counted_contexts / 2) variants_.clear();
  }
  const WordContexts contexts(kind);
  // If one of the words is a value, the kind is a known one with another name in it. Its other
  // contexts are then not counted, because they would only fill the table.
  for (std::size_t place = 0; place < contexts.size(); ++place) {
    const auto found = variants_.find(contexts.context(place));
    if (found == variants_.end()) continue;
    Variants variants = found->second;
    variants.add(contexts.ending(place));
    if (contexts.is_value(place, variants)) {
      found->second = variants;
      return true;
    }
  }
  for (std::size_t place = 0; place < contexts.size(); ++place) {
    if (contexts.may_vary(place)) variants_[contexts.context(place)].add(contexts.ending(place));
  }
  return false;
}

}  // namespace tfidf
