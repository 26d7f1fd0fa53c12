#include "counts/batch/term_sieve.hpp"

#include <algorithm>

namespace tfidf {
namespace {

std::uint8_t mix_of_ends(std::string_view term) {
  return static_cast<std::uint8_t>(term.front() + 9 * term.back());
}

}  // namespace

TermSieve::TermSieve(const Dictionary& sought, WordRules& rules, BatchCounter& counter,
                     std::size_t memory)
    : sought_(sought), rules_(rules), counter_(counter), memory_(memory / 4) {
  for (const Entry& entry : sought.entries()) {
    sizes_by_ends_[mix_of_ends(entry.key.view())] |= 1U << entry.key.size() % 32;
  }
  if (!rules.empty()) memo_.emplace().start(rules, memory_);
}

template <class Terms>
inline void TermSieve::sift(const Terms& terms) {
  if (memo_) return sift_after_rules(terms);
  const std::size_t size = terms.size();
  length_ += size;
  for (std::size_t at = 0; at < size; ++at) {
    const std::string_view term = terms[at];
    if ((sizes_by_ends_[mix_of_ends(term)] >> term.size() % 32 & 1) != 0) count_if_sought(term);
  }
}

template <class Words>
[[gnu::noinline]] void TermSieve::sift_after_rules(const Words& words) {
  std::array<Key, Dictionary::window> keys;
  std::array<std::uint32_t, Dictionary::window> ids;
  for (std::size_t first = 0; first < words.size(); first += keys.size()) {
    const std::size_t size = std::min(keys.size(), words.size() - first);
    for (std::size_t at = 0; at < size; ++at) keys[at] = Key::from_padded(words[first + at]);
    memo_->intern_all({keys.data(), size}, ids, terms_);
    for (const Entry& added : terms_.entries().subspan(is_sought_.size())) {
      is_sought_.push_back(sought_.find(added.key).has_value());
    }
    for (const std::uint32_t id : std::span(ids).first(size)) {
      if (id == WordMemo::no_term) continue;
      ++length_;
      if (is_sought_[id]) count_if_sought(terms_.entries()[id].key.view());
    }
    if (terms_.entries().size_bytes() + terms_.long_bytes() > memory_) forget_words();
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

void TermSieve::forget_words() {
  memo_->start(rules_, memory_);
  terms_.clear();
  is_sought_.clear();
}

}  // namespace tfidf
