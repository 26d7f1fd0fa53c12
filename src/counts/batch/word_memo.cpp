#include "counts/batch/word_memo.hpp"

#include <algorithm>
#include <array>

namespace tfidf {

void WordMemo::start(WordRules& rules, std::size_t memory) {
  rules_ = &rules;
  memory_ = memory;
  words_.clear();
  words_with_ids_ = 0;
}

void WordMemo::intern_all(std::span<const Key> words, std::span<std::uint32_t> ids,
                          Dictionary& terms) {
  words_.intern_all(words, ids);
  const std::span<Entry> known = words_.entries();
  while (words_with_ids_ < known.size()) {
    const std::size_t count = std::min(WordRule::most_words, known.size() - words_with_ids_);
    apply_rules(known.subspan(words_with_ids_, count), terms);
    words_with_ids_ += count;
  }
  const Entry* const term_entries = terms.entries().data();
  for (std::uint32_t& id : ids.first(words.size())) {
    id = static_cast<std::uint32_t>(known[id].column);
    fetch_ahead(term_entries + (id != no_term ? id : 0));
  }
  if (known.size_bytes() + words_.long_bytes() > memory_) start(*rules_, memory_);
}

void WordMemo::apply_rules(std::span<Entry> words, Dictionary& terms) {
  std::array<std::string_view, WordRule::most_words> texts;
  for (std::size_t at = 0; at < words.size(); ++at) texts[at] = words[at].key.view();
  rules_->apply({texts.data(), words.size()});

  std::array<Key, WordRule::most_words> keys;
  for (std::size_t at = 0; at < words.size(); ++at) {
    has_dropped_words_ |= texts[at].empty();
    if (texts[at].empty()) continue;
    keys[at] = Key::from_padded(texts[at]);
    terms.prefetch(keys[at]);
  }
  for (std::size_t at = 0; at < words.size(); ++at) {
    words[at].column = texts[at].empty() ? no_term : terms.intern(keys[at]);
  }
}

}  // namespace tfidf
