#include "counts/batch/term_sieve.hpp"

#include <algorithm>
#include <bit>

namespace tfidf {
namespace {

std::uint8_t mix_of_ends(std::string_view term) {
  return static_cast<std::uint8_t>(term.front() + 9 * term.back());
}

}  // namespace

TermSieve::TermSieve(const SoughtTerms& sought, WordRules& rules, BatchCounter& counter,
                     std::size_t memory)
    : sought_(sought.terms),
      most_alike_(sought.most_alike),
      rules_(rules),
      counter_(counter),
      id_bits_(static_cast<int>(std::bit_width(sought_.entries().size()))) {
  for (const Entry& entry : sought_.entries()) {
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
    if ((sizes_by_ends_[mix_of_ends(term)] >> term.size() % 32 & 1) == 0) continue;
    if (const auto id = sought_.find(Key::from_padded(term))) queue(*id);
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
      if (term < other_term) queue(term);
    }
  }
}

void TermSieve::add(std::span<const std::string_view> terms) {
  sift(terms);
}

void TermSieve::add_runs(const TermRuns& terms) {
  sift(terms);
}

void TermSieve::queue(std::uint32_t id) {
  if (queue_end_ + id_bits_ > queue_bits) count_queue();
  queue_ |= (std::uint64_t{id} + 1) << queue_end_;
  queue_end_ += id_bits_;
  ++found_;
}

template <class Visit>
void TermSieve::for_each_queued(std::uint64_t queue, Visit visit) const {
  for (; queue != 0; queue >>= id_bits_) {
    visit(sought_.entries()[queue % (std::uint64_t{1} << id_bits_) - 1].key);
  }
}

void TermSieve::count_queue() {
  for_each_queued(std::exchange(queue_, 0), [this](const Key& key) {
    const std::string_view term = key.view();
    counter_.add({&term, 1});
  });
  queue_end_ = 0;
}

bool TermSieve::end_document_with_finds() {
  const std::uint64_t length = std::exchange(length_, 0);
  const std::uint64_t found = std::exchange(found_, 0);
  const bool has_signature = found * id_bits_ <= queue_bits && length >> (64 - queue_bits) == 0;
  if (has_signature && leaves_out(length << queue_bits | queue_)) {
    queue_ = queue_end_ = 0;
    uncounted_ += length;
    return false;
  }
  count_queue();
  count_others(length - found);
  return true;
}

bool TermSieve::leaves_out(std::uint64_t signature) {
  Likeness& likeness = likenesses_[signature * 0x9e37'79b9'7f4a'7c15 >> (64 - likeness_bits)];
  if (likeness.signature != signature) {
    if (likeness.left_out > 0) return false;
    likeness = {signature};
  }
  const bool has_enough = likeness.counted >= most_alike_;
  ++(has_enough ? likeness.left_out : likeness.counted);
  return has_enough;
}

std::uint64_t TermSieve::end_batch() {
  for (Likeness& likeness : likenesses_) {
    const std::uint32_t documents = std::exchange(likeness.left_out, 0);
    if (documents == 0) continue;
    std::array<const Key*, queue_bits> distinct;
    auto* end = distinct.data();
    for_each_queued(likeness.signature % (std::uint64_t{1} << queue_bits), [&](const Key& key) {
      if (std::find(distinct.data(), end, &key) != end) return;
      *end++ = &key;
      counter_.add_without_cells(key, documents);
      uncounted_ -= documents;
    });
  }
  return std::exchange(uncounted_, 0);
}

void TermSieve::count_others(std::uint64_t count) {
  if (count == 0) return;
  // No real term is invalid UTF-8.
  const Entry others{Key::from("\xff"), 0, {count}};
  constexpr std::uint32_t id = 0;
  counter_.add_totals({&others, 1}, {&id, 1});
}

}  // namespace tfidf
