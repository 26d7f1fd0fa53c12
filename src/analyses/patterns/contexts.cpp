#include "analyses/patterns/contexts.hpp"

#include <algorithm>
#include <bit>

#include "analyses/patterns/known_words.hpp"
#include "analyses/patterns/line_masker.hpp"
#include "support/parallel.hpp"

namespace tfidf {
namespace {

// How many variants make a variable. A few are enough in a template of more than `telling_words`,
// whose other words leave little doubt that one print statement wrote the lines. Shorter templates,
// verbs and contexts of several rare words need many.
constexpr std::uint32_t few_variants = 4;
constexpr std::uint32_t many_variants = 12;
constexpr std::size_t telling_words = 3;

// A template gains its variables one context at a time, in at most this many steps.
constexpr int most_steps = 8;
constexpr std::size_t most_variable_contexts = 30'000;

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

WordContexts::WordContexts(std::string_view words)
    : words_(template_parts(words)), word_hashes_(words_.size()), contexts_(words_.size()) {
  std::uint64_t before = 0;
  for (std::size_t place = 0; place < size(); ++place) {
    word_hashes_[place] = hash_words(words_[place]);
    contexts_[place] = before;
    before = chain_hash(before, word_hashes_[place]);
  }
  std::uint64_t after = 0;
  for (std::size_t place = size(); place-- > 0;) {
    contexts_[place] = chain_hash(contexts_[place], after);
    after = chain_hash(after, word_hashes_[place]);
  }
}

bool WordContexts::may_vary(std::size_t place) const {
  return size() > 1 && words_[place].front() != kept_mark && !is_outcome(words_[place]);
}

bool WordContexts::is_evidence(std::size_t place) const {
  return may_vary(place) && !looks_like_verb(words_[place]);
}

bool WordContexts::is_value(std::size_t place, std::uint32_t variants) const {
  if (variants >= many_variants) return may_vary(place);
  return variants >= few_variants && size() > telling_words && is_evidence(place);
}

bool VariableContexts::learn(std::span<const std::string> sample) {
  if (common_words_.empty()) find_common_words(sample);
  if (!learn_once(sample)) return false;
  // Once one word has become a variable, templates that differed in two words differ in one.
  for (int step = 1; step < most_steps; ++step) {
    // The templates are copied here and shortened in place, so that the threads' heaps stay small.
    std::vector<std::string> reduced(sample.begin(), sample.end());
    in_parallel_chunks(reduced.size(), 32, [&](std::size_t index) {
      LineTemplate line_template{reduced[index], std::string(word_count(reduced[index]) + 1, '\0')};
      apply(line_template);
      reduced[index].assign(line_template.words);
    });
    std::ranges::sort(reduced);
    reduced.erase(std::unique(reduced.begin(), reduced.end()), reduced.end());
    if (!learn_once(reduced)) break;
  }
  return true;
}

void VariableContexts::find_common_words(std::span<const std::string> sample) {
  std::vector<std::uint64_t> hashes;
  for (const std::string& words : sample) {
    for (const std::string_view word : template_parts(words)) hashes.push_back(hash_words(word));
  }
  visit_repeated(hashes, many_variants, [&](std::uint64_t word, std::uint32_t /*count*/) {
    common_words_.push_back(word);
  });
}

bool VariableContexts::learn_once(std::span<const std::string> templates) {
  std::vector<std::size_t> starts{0};
  for (const std::string& words : templates) starts.push_back(starts.back() + word_count(words));
  constexpr std::uint64_t no_context = 0;
  std::vector<std::uint64_t> one_word_contexts(starts.back(), no_context);
  std::vector<std::uint64_t> rare_contexts(templates.size(), no_context);
  in_parallel_chunks(templates.size(), 32, [&](std::size_t index) {
    const WordContexts contexts(templates[index]);
    for (std::size_t place = 0; place < contexts.size(); ++place) {
      if (contexts.is_evidence(place))
        one_word_contexts[starts[index] + place] = contexts.context(place);
    }
    const RareWords rare = rare_words(contexts);
    if (!rare.places.empty()) rare_contexts[index] = rare.context;
  });
  std::erase(one_word_contexts, no_context);
  std::erase(rare_contexts, no_context);

  const auto known = [&] { return variants_.size() + rare_word_contexts_.size(); };
  bool changed = false;
  visit_repeated(one_word_contexts, few_variants, [&](std::uint64_t context, std::uint32_t count) {
    if (known() == most_variable_contexts || variants_[context] >= count) return;
    variants_[context] = count;
    changed = true;
  });
  visit_repeated(rare_contexts, many_variants, [&](std::uint64_t context, std::uint32_t /*count*/) {
    if (known() < most_variable_contexts && rare_word_contexts_.insert(context).second)
      changed = true;
  });
  return changed;
}

VariableContexts::RareWords VariableContexts::rare_words(const WordContexts& contexts) const {
  RareWords rare;
  for (std::size_t place = 0; place < contexts.size(); ++place) {
    const std::uint64_t word = contexts.word_hash(place);
    const bool is_rare =
        !std::ranges::binary_search(common_words_, word) && contexts.may_vary(place);
    if (is_rare) rare.places.push_back(place);
    rare.context = chain_hash(rare.context, is_rare ? 0 : word);
  }
  const std::size_t count = rare.places.size();
  if (count < 2 || contexts.size() - count <= count) return {};
  // A run of rare words after common ones is as likely a rare message after the usual prefix.
  if (rare.places.front() + count == contexts.size()) return {};
  return rare;
}

std::vector<std::size_t> VariableContexts::value_places(std::string_view words) const {
  const WordContexts contexts(words);
  std::size_t best_place = 0;
  std::uint32_t most_variants = 0;
  for (std::size_t place = 0; place < contexts.size(); ++place) {
    const auto found = variants_.find(contexts.context(place));
    if (found != variants_.end() && found->second > most_variants &&
        contexts.is_value(place, found->second)) {
      best_place = place;
      most_variants = found->second;
    }
  }
  if (most_variants > 0) return {best_place};
  if (rare_word_contexts_.empty()) return {};
  const RareWords rare = rare_words(contexts);
  return rare_word_contexts_.contains(rare.context) ? rare.places : std::vector<std::size_t>();
}

void VariableContexts::apply(LineTemplate& line_template) const {
  for (int step = 0; step < most_steps; ++step) {
    const std::vector<std::size_t> places = value_places(line_template.words);
    if (places.empty()) return;
    line_template.make_variables(places);
  }
}

}  // namespace tfidf
