#include "analyses/patterns/slots.hpp"

#include <algorithm>
#include <bit>

#include "analyses/patterns/known_words.hpp"
#include "analyses/patterns/parallel_chunks.hpp"
#include "analyses/patterns/signature.hpp"

namespace tfidf {
namespace {

// A few variants are enough where the other words leave little doubt that one statement wrote the
// lines. Short lines, verbs and several words at once need many.
constexpr std::uint32_t few_variants = 4;
constexpr std::uint32_t many_variants = 12;
constexpr std::size_t telling_words = 3;

// Each step turns one slot of an outline into a hole.
constexpr int most_steps = 8;
constexpr std::size_t most_value_slots = 30'000;

/// The hash of a sequence, from that of its start and that of its next item.
std::uint64_t chain_hash(std::uint64_t start, std::uint64_t next) {
  const std::uint64_t mixed = (std::rotl(start, 23) + next + 1) * 0x9e3779b97f4a7c15;
  return mixed ^ mixed >> 29;
}

/// Calls `visit` with each hash that occurs at least `least` times, and with that number.
template <class Visit>
void visit_repeated(std::vector<std::uint64_t>& values, std::uint32_t least, Visit visit) {
  // Most values occur once. A count of their top bits rules those out faster than sorting them.
  const int bits = std::bit_width(values.size()) + 1;
  std::vector<std::uint8_t> counts(std::size_t{1} << bits);
  const auto count_of = [&](std::uint64_t value) -> auto& {
    return counts[value >> (64 - bits)];
  };
  for (const std::uint64_t value : values) count_of(value) += count_of(value) < least ? 1 : 0;
  std::erase_if(values, [&](std::uint64_t value) { return count_of(value) < least; });
  std::ranges::sort(values);
  for (auto first = values.begin(); first != values.end();) {
    const auto last = std::find_if(first, values.end(), [&](auto next) { return next != *first; });
    const auto count = static_cast<std::uint32_t>(last - first);
    if (count >= least) visit(*first, count);
    first = last;
  }
}

std::size_t word_count(std::string_view words) {
  return std::ranges::count(words, '\0');
}

}  // namespace

Slots::Slots(std::string_view words)
    : words_(outline_parts(words)), word_hashes_(words_.size()), slots_(words_.size()) {
  std::uint64_t before = 0;
  for (std::size_t place = 0; place < size(); ++place) {
    word_hashes_[place] = hash_words(words_[place]);
    slots_[place] = before;
    before = chain_hash(before, word_hashes_[place]);
  }
  std::uint64_t after = 0;
  for (std::size_t place = size(); place-- > 0;) {
    slots_[place] = chain_hash(slots_[place], after);
    after = chain_hash(after, word_hashes_[place]);
  }
}

bool Slots::may_vary(std::size_t place) const {
  return size() > 1 && words_[place].front() != kept_mark && !is_outcome(words_[place]);
}

bool Slots::is_evidence(std::size_t place) const {
  return may_vary(place) && !looks_like_verb(words_[place]);
}

bool Slots::is_value(std::size_t place, std::uint32_t variants) const {
  if (variants >= many_variants) return may_vary(place);
  return variants >= few_variants && size() > telling_words && is_evidence(place);
}

bool ValueSlots::learn(std::span<const std::string> sample) {
  if (common_words_.empty()) find_common_words(sample);
  if (!learn_once(sample)) return false;
  // Outlines that have lost one value may now differ in only one other.
  for (int step = 1; step < most_steps; ++step) {
    // They are copied here and shortened in place, so that the threads' heaps stay small.
    std::vector<std::string> reduced(sample.begin(), sample.end());
    in_parallel_chunks(reduced.size(), [&](std::size_t index) {
      Outline outline{reduced[index], std::string(word_count(reduced[index]) + 1, '\0')};
      apply(outline);
      reduced[index].assign(outline.words);
    });
    std::ranges::sort(reduced);
    reduced.erase(std::unique(reduced.begin(), reduced.end()), reduced.end());
    if (!learn_once(reduced)) break;
  }
  return true;
}

void ValueSlots::find_common_words(std::span<const std::string> sample) {
  std::vector<std::uint64_t> hashes;
  for (const std::string& words : sample) {
    for (const std::string_view word : outline_parts(words)) hashes.push_back(hash_words(word));
  }
  visit_repeated(hashes, many_variants, [&](std::uint64_t word, std::uint32_t /*count*/) {
    common_words_.push_back(word);
  });
}

bool ValueSlots::learn_once(std::span<const std::string> outlines) {
  std::vector<std::size_t> starts{0};
  for (const std::string& words : outlines) starts.push_back(starts.back() + word_count(words));
  constexpr std::uint64_t no_slot = 0;
  std::vector<std::uint64_t> one_word_slots(starts.back(), no_slot);
  std::vector<std::uint64_t> rare_slots(outlines.size(), no_slot);
  in_parallel_chunks(outlines.size(), [&](std::size_t index) {
    const Slots slots(outlines[index]);
    for (std::size_t place = 0; place < slots.size(); ++place) {
      if (slots.is_evidence(place)) one_word_slots[starts[index] + place] = slots.slot(place);
    }
    const RareWords rare = rare_words(slots);
    if (!rare.places.empty()) rare_slots[index] = rare.slot;
  });
  std::erase(one_word_slots, no_slot);
  std::erase(rare_slots, no_slot);

  const auto known = [&] { return variants_.size() + rare_word_slots_.size(); };
  bool changed = false;
  visit_repeated(one_word_slots, few_variants, [&](std::uint64_t slot, std::uint32_t count) {
    if (known() == most_value_slots || variants_[slot] >= count) return;
    variants_[slot] = count;
    changed = true;
  });
  visit_repeated(rare_slots, many_variants, [&](std::uint64_t slot, std::uint32_t /*count*/) {
    if (known() < most_value_slots && rare_word_slots_.insert(slot).second) changed = true;
  });
  return changed;
}

ValueSlots::RareWords ValueSlots::rare_words(const Slots& slots) const {
  RareWords rare;
  for (std::size_t place = 0; place < slots.size(); ++place) {
    const std::uint64_t word = slots.word_hash(place);
    const bool is_rare = !std::ranges::binary_search(common_words_, word) && slots.may_vary(place);
    if (is_rare) rare.places.push_back(place);
    rare.slot = chain_hash(rare.slot, is_rare ? 0 : word);
  }
  const std::size_t count = rare.places.size();
  if (count < 2 || slots.size() - count <= count) return {};
  // A run of rare words after common ones is as likely a rare message after the usual prefix.
  if (rare.places.front() + count == slots.size()) return {};
  return rare;
}

std::vector<std::size_t> ValueSlots::value_places(std::string_view words) const {
  const Slots slots(words);
  std::size_t best_place = 0;
  std::uint32_t most_variants = 0;
  for (std::size_t place = 0; place < slots.size(); ++place) {
    const auto found = variants_.find(slots.slot(place));
    if (found != variants_.end() && found->second > most_variants &&
        slots.is_value(place, found->second)) {
      best_place = place;
      most_variants = found->second;
    }
  }
  if (most_variants > 0) return {best_place};
  if (rare_word_slots_.empty()) return {};
  const RareWords rare = rare_words(slots);
  return rare_word_slots_.contains(rare.slot) ? rare.places : std::vector<std::size_t>();
}

void ValueSlots::apply(Outline& outline) const {
  for (int step = 0; step < most_steps; ++step) {
    const std::vector<std::size_t> places = value_places(outline.words);
    if (places.empty()) return;
    outline.make_holes(places);
  }
}

}  // namespace tfidf
