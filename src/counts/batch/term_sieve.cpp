#include "counts/batch/term_sieve.hpp"

#include <algorithm>
#include <bit>

namespace tfidf {
namespace {

std::uint8_t mix_of_ends(std::string_view term) {
  return static_cast<std::uint8_t>(term.front() + 9 * term.back());
}

}  // namespace

TermSieve::TermSieve(const Dictionary& sought, WordRules& rules, BatchCounter& counter,
                     std::size_t memory)
    : sought_(sought), rules_(rules), counter_(counter) {
  for (const Entry& entry : sought.entries()) {
    sizes_by_ends_[mix_of_ends(entry.key.view())] |= 1U << entry.key.size() % 32;
  }
  if (rules.empty()) return;
  const std::size_t size =
      std::bit_floor(std::clamp<std::size_t>(memory / sizeof(KnownWord), 2, 1 << 15));
  known_.assign(size, {Key::from(""), no_term});
  known_shift_ = 64 - std::countr_zero(size);
}

template <class Terms>
inline void TermSieve::sift(const Terms& terms) {
  if (!known_.empty()) return sift_after_rules(terms);
  const std::size_t size = terms.size();
  length_ += size;
  for (std::size_t at = 0; at < size; ++at) {
    const std::string_view term = terms[at];
    if ((sizes_by_ends_[mix_of_ends(term)] >> term.size() % 32 & 1) != 0) count_if_sought(term);
  }
}

template <class Words>
[[gnu::noinline]] void TermSieve::sift_after_rules(const Words& words) {
  constexpr std::size_t most = WordRule::most_words;
  std::array<std::uint32_t, most> terms;
  std::array<std::uint32_t, most> unknown_places;
  for (std::size_t first = 0; first < words.size(); first += most) {
    const std::size_t size = std::min(most, words.size() - first);
    std::size_t unknown = 0;
    for (std::size_t at = 0; at < size; ++at) {
      const Key key = Key::from_padded(words[first + at]);
      const KnownWord& known = known_[key.quick_short_hash() >> known_shift_];
      terms[at] = known.term;
      unknown_places[unknown] = static_cast<std::uint32_t>(at);
      unknown_words_[unknown] = words[first + at];
      unknown += known.word.is_identical(key) ? 0 : 1;
    }
    if (unknown > 0) rules_.apply({unknown_words_.data(), unknown});
    for (std::size_t index = 0; index < unknown; ++index) {
      const std::string_view term = unknown_words_[index];
      const std::size_t at = unknown_places[index];
      terms[at] =
          term.empty() ? no_term : sought_.find(Key::from_padded(term)).value_or(other_term);
      const Key key = Key::from_padded(words[first + at]);
      if (!key.is_long()) known_[key.quick_short_hash() >> known_shift_] = {key, terms[at]};
    }
    for (const std::uint32_t term : std::span(terms).first(size)) {
      length_ += term != no_term ? 1 : 0;
      if (term < other_term) count_if_sought(sought_.entries()[term].key.view());
    }
  }
}

void TermSieve::add(std::span<const std::string_view> terms) {
  sift(terms);
}

void TermSieve::add_runs(const TermRuns& terms) {
  sift(terms);
}

void TermSieve::count_if_sought(std::string_view term) {
  if (!sought_.find(Key::from_padded(term))) return;
  ++found_;
  counter_.add({&term, 1});
}

void TermSieve::count_others(std::uint64_t count) {
  if (count == 0) return;
  // No real term is invalid UTF-8.
  const Entry others{Key::from("\xff"), 0, {count}};
  constexpr std::uint32_t id = 0;
  counter_.add_totals({&others, 1}, {&id, 1});
}

}  // namespace tfidf
