#include "analyses/patterns/novelty.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace tfidf {
namespace {

// These are fixed, so that the alerts do not depend on the budget. They come to about 6 MB.
constexpr std::size_t most_recent_kinds = 30'000;
constexpr std::size_t most_counted_slots = 80'000;

}  // namespace

Novelty::Novelty(Job& job, const KindFinder& baseline)
    : value_slots_(baseline.value_slots()), baseline_(baseline.spare_memory() / 8, job.temp) {
  baseline.walk_kinds([&](const LineKind& kind) {
    baseline_.set(baseline_size_++, hash_words(kind.outline.words));
  });
  for (const std::string& words : baseline.sample()) {
    if (variants_.size() > most_counted_slots / 2) break;
    count_variants(words);
  }
}

bool Novelty::is_first_of_new_kind(std::string_view signature) {
  Outline outline = Outline::of(signature);
  value_slots_.apply(outline);
  const std::uint64_t kind = hash_words(outline.words);
  return !is_in_baseline(kind) && !remember(kind) && !count_variants(outline.words);
}

bool Novelty::is_in_baseline(std::uint64_t kind) {
  for (std::uint64_t low = 0, high = baseline_size_; low < high;) {
    const std::uint64_t middle = low + (high - low) / 2;
    const std::uint64_t found = baseline_.get(middle);
    if (found == kind) return true;
    if (found < kind) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return false;
}

bool Novelty::remember(std::uint64_t kind) {
  if (!recent_kinds_.insert(kind).second) return true;
  const bool known = earlier_kinds_.contains(kind);
  if (recent_kinds_.size() == most_recent_kinds) earlier_kinds_ = std::exchange(recent_kinds_, {});
  return known;
}

bool Novelty::count_variants(std::string_view words) {
  if (variants_.size() > most_counted_slots) {
    // Nearly all slots have seen one word. Those that have seen more are worth keeping.
    std::erase_if(variants_, [](const auto& slot) { return slot.second <= 1; });
    if (variants_.size() > most_counted_slots / 2) variants_.clear();
  }
  const Slots slots(words);
  // A kind that a slot explains is no evidence for its other slots, and would only fill the table.
  for (std::size_t place = 0; place < slots.size(); ++place) {
    const auto found = variants_.find(slots.slot(place));
    if (found == variants_.end()) continue;
    const std::uint32_t variants = found->second + (slots.is_evidence(place) ? 1 : 0);
    if (slots.is_value(place, variants)) {
      found->second = std::min(variants, UINT32_MAX - 1);
      return true;
    }
  }
  for (std::size_t place = 0; place < slots.size(); ++place) {
    if (slots.is_evidence(place)) ++variants_[slots.slot(place)];
  }
  return false;
}

}  // namespace tfidf
