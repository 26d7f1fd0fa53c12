#include "analyses/patterns/contexts.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <functional>
#include <tuple>

#include "analyses/patterns/known_words.hpp"
#include "analyses/patterns/line_masker.hpp"
#include "support/parallel.hpp"

namespace tfidf {
namespace {

// How many variants make a variable. A few are enough in a template of more than `telling_words`,
// whose other words leave little doubt that one print statement wrote the lines. But words that end
// alike are more likely forms of grammar, such as `paused` and `resumed`, than names. Those,
// shorter templates and contexts of several rare words need many.
constexpr std::uint32_t few_variants = 4;
constexpr std::uint32_t many_variants = 12;
constexpr std::size_t telling_words = 3;
constexpr int few_endings = 3;

// In a template with more words than this, two variants are enough if they are written as names.
constexpr std::size_t words_that_tell_a_name = 6;

// A context leaves its lowest bits free for the ending of a word.
constexpr std::uint64_t ending_mask = 63;

// A template gains its variables one context at a time, in at most this many steps.
constexpr int most_steps = 8;
constexpr std::size_t most_variable_contexts = 30'000;
constexpr std::size_t most_value_contexts = 100'000;

/// The hash of a sequence, from that of its start and that of its next item.
std::uint64_t chain_hash(std::uint64_t start, std::uint64_t next) {
  const std::uint64_t mixed = (std::rotl(start, 23) + next + 1) * 0x9e3779b97f4a7c15;
  return mixed ^ mixed >> 29;
}

/// Calls `visit` with each hash that occurs at least `least` times, whatever its ending.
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
    const std::uint64_t hash = *first & ~ending_mask;
    Variants variants;
    for (; first != values.end() && (*first & ~ending_mask) == hash; ++first) {
      variants.add(*first & ending_mask);
    }
    if (variants.count >= least) visit(hash, variants);
  }
}

bool has_variable(std::string_view separator) {
  return separator.find(variable_mark) != std::string_view::npos;
}

/// Whether a word is written as names are: with dots, after `=`, or joined to a value, as in
/// `wpad:80` and `sshd[7]`.
bool is_written_as_name(std::string_view before, std::string_view word, std::string_view after) {
  const bool is_joined = after.size() > 1 && after[1] == variable_mark &&
                         (after[0] == ':' || after[0] == '(' || after[0] == '[');
  return is_joined || before.ends_with('=') || word.find('.') != std::string_view::npos;
}

/// Whether a word could stand in place of a value. One that has a value beside it is more likely
/// an addition.
bool may_replace_value(std::string_view before, std::string_view word, std::string_view after) {
  return (!has_variable(before) && !has_variable(after)) || is_written_as_name(before, word, after);
}

std::size_t word_count(std::string_view words) {
  return std::ranges::count(words, '\0');
}

}  // namespace

bool is_telling(std::string_view word) {
  return word.front() == kept_mark || is_outcome(word) || is_exception_type(word) ||
         is_error_code(word);
}

WordContexts::WordContexts(const LineTemplate& line_template)
    : words_(template_parts(line_template.words)),
      word_hashes_(words_.size()),
      before_(words_.size() + 1, line_template.record_class.bits()),
      from_(words_.size() + 1) {
  for (std::size_t place = 0; place < size(); ++place) {
    word_hashes_[place] = hash_words(words_[place]) & ~ending_mask;
    before_[place + 1] = chain_hash(before_[place], word_hashes_[place]);
  }
  for (std::size_t place = size(); place-- > 0;) {
    from_[place] = chain_hash(from_[place + 1], word_hashes_[place]);
  }
}

std::uint64_t WordContexts::context_of(std::size_t first, std::size_t end) const {
  return chain_hash(before_[first], from_[end]) & ~ending_mask;
}

unsigned WordContexts::ending(std::size_t place) const {
  const std::string_view word = words_[place];
  return hash_words(word.substr(std::max<std::size_t>(word.size(), 2) - 2)) & ending_mask;
}

bool WordContexts::is_value(std::size_t place, const Variants& variants) const {
  const bool are_enough = variants.count >= many_variants ||
                          (variants.count >= few_variants && size() > telling_words &&
                           std::popcount(variants.endings) >= few_endings);
  return are_enough && may_vary(place);
}

bool VariableContexts::learn(std::span<const LineTemplate> sample) {
  if (common_words_.empty()) find_common_words(sample);
  if (!learn_once(sample)) return false;
  // Once one word has become a variable, templates that differed in two words differ in one.
  for (int step = 1; step < most_steps; ++step) {
    // The templates are copied here and changed in place, so that the threads' heaps stay small.
    std::vector<LineTemplate> reduced(sample.begin(), sample.end());
    std::atomic<bool> has_changed = false;
    in_parallel_chunks(reduced.size(), 32, [&](std::size_t index) {
      LineTemplate line_template = reduced[index];
      apply(line_template);
      if (line_template.words.size() == reduced[index].words.size()) return;
      reduced[index] = line_template;
      has_changed = true;
    });
    if (!has_changed) break;
    std::ranges::sort(reduced, {}, [](const LineTemplate& one) {
      return std::tuple(one.record_class.bits(), std::string_view(one.words),
                        std::string_view(one.separators));
    });
    const auto repeats =
        std::unique(reduced.begin(), reduced.end(), std::mem_fn(&LineTemplate::is_same_kind));
    reduced.erase(repeats, reduced.end());
    if (!learn_once(reduced)) break;
  }
  return true;
}

void VariableContexts::find_common_words(std::span<const LineTemplate> sample) {
  std::vector<std::uint64_t> hashes;
  for (const LineTemplate& one : sample) {
    for (const std::string_view word : template_parts(one.words))
      hashes.push_back(hash_words(word));
  }
  visit_repeated(hashes, many_variants, [&](std::uint64_t word, const Variants& /*variants*/) {
    common_words_.push_back(word);
  });
}

bool VariableContexts::learn_value_contexts(std::span<const LineTemplate> templates) {
  const std::size_t known = value_contexts_.size();
  const auto add = [&](std::uint64_t context) {
    if (value_contexts_.size() < most_value_contexts) value_contexts_.push_back(context);
  };
  std::vector<std::uint64_t> name_contexts;
  for (const LineTemplate& one : templates) {
    if (word_count(one.words) < telling_words) continue;
    const WordContexts contexts(one);
    const std::vector<std::string_view> separators = template_parts(one.separators);
    for (std::size_t place = 0; place < separators.size(); ++place) {
      if (has_variable(separators[place])) add(contexts.context_between(place));
      if (place < contexts.size() && contexts.size() > words_that_tell_a_name &&
          is_written_as_name(separators[place], contexts.word(place), separators[place + 1]) &&
          contexts.may_vary(place)) {
        name_contexts.push_back(contexts.context(place));
      }
    }
  }
  visit_repeated(name_contexts, 2,
                 [&](std::uint64_t context, const Variants& /*seen*/) { add(context); });
  std::ranges::sort(value_contexts_);
  value_contexts_.erase(std::unique(value_contexts_.begin(), value_contexts_.end()),
                        value_contexts_.end());
  return value_contexts_.size() > known;
}

bool VariableContexts::learn_once(std::span<const LineTemplate> templates) {
  std::vector<std::size_t> starts{0};
  for (const LineTemplate& one : templates) starts.push_back(starts.back() + word_count(one.words));
  constexpr std::uint64_t no_context = 0;
  std::vector<std::uint64_t> one_word_contexts(starts.back(), no_context);
  std::vector<std::uint64_t> rare_contexts(templates.size(), no_context);
  in_parallel_chunks(templates.size(), 32, [&](std::size_t index) {
    const WordContexts contexts(templates[index]);
    for (std::size_t place = 0; place < contexts.size(); ++place) {
      if (!contexts.may_vary(place)) continue;
      one_word_contexts[starts[index] + place] = contexts.context(place) | contexts.ending(place);
    }
    const RareWords rare = rare_words(contexts);
    if (!rare.places.empty()) rare_contexts[index] = rare.context;
  });
  std::erase(one_word_contexts, no_context);
  std::erase(rare_contexts, no_context);

  const auto known = [&] { return variants_.size() + rare_word_contexts_.size(); };
  bool changed = learn_value_contexts(templates);
  visit_repeated(one_word_contexts, few_variants, [&](std::uint64_t context, const Variants& seen) {
    if (known() == most_variable_contexts || variants_[context].count >= seen.count) return;
    variants_[context] = seen;
    changed = true;
  });
  visit_repeated(
      rare_contexts, many_variants, [&](std::uint64_t context, const Variants& /*seen*/) {
        if (known() < most_variable_contexts && rare_word_contexts_.insert(context).second)
          changed = true;
      });
  return changed;
}

VariableContexts::RareWords VariableContexts::rare_words(const WordContexts& contexts) const {
  RareWords rare{.context = contexts.record_class()};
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
  rare.context &= ~ending_mask;
  return rare;
}

std::vector<std::size_t> VariableContexts::value_places(const LineTemplate& line_template) const {
  const WordContexts contexts(line_template);
  std::size_t best_place = 0;
  std::uint32_t most_variants = 0;
  for (std::size_t place = 0; place < contexts.size(); ++place) {
    const auto found = variants_.find(contexts.context(place));
    if (found != variants_.end() && found->second.count > most_variants &&
        contexts.is_value(place, found->second)) {
      best_place = place;
      most_variants = found->second.count;
    }
  }
  if (most_variants > 0) return {best_place};
  if (!value_contexts_.empty()) {
    const std::vector<std::string_view> separators = template_parts(line_template.separators);
    for (std::size_t place = 0; place < contexts.size(); ++place) {
      if (may_replace_value(separators[place], contexts.word(place), separators[place + 1]) &&
          std::ranges::binary_search(value_contexts_, contexts.context(place)) &&
          contexts.may_vary(place)) {
        return {place};
      }
    }
  }
  if (rare_word_contexts_.empty()) return {};
  const RareWords rare = rare_words(contexts);
  return rare_word_contexts_.contains(rare.context) ? rare.places : std::vector<std::size_t>();
}

void VariableContexts::apply(LineTemplate& line_template) const {
  for (int step = 0; step < most_steps; ++step) {
    const std::vector<std::size_t> places = value_places(line_template);
    if (places.empty()) return;
    line_template.make_variables(places);
  }
}

}  // namespace tfidf
