#include "analyses/patterns/old_kinds.hpp"

#include <algorithm>

namespace tfidf {
namespace {

// A new word is news if the old logs had only a few words in its place, none of them only once and
// each many times on average.
constexpr std::size_t most_closed_words = 11;
constexpr std::uint64_t least_lines_of_word = 2;
constexpr std::uint64_t least_mean_lines = 10;

constexpr std::size_t most_places = 8000;

}  // namespace

void OldKinds::add_kind(const LineKind& kind) {
  kinds_.push_back({kind.line_template.hash(), kind.old_lines.count});
}

void OldKinds::add_template(const LineKind& member, const LineTemplate& kind) {
  if (member.line_template.words.size() == kind.words.size() || kind.record_class.is_request)
    return;
  const auto absorbed = absorbed_words(member.line_template.words, kind.words);
  if (!absorbed) return;
  for (const auto& [place, word] : *absorbed) {
    const std::uint64_t key = kind.hash() + place;
    if (places_.size() == most_places && !places_.contains(key)) continue;
    const auto [found, is_first] = places_.try_emplace(key);
    std::vector<WordCount>& words = found->second;
    if (words.empty() && !is_first) continue;
    const std::uint64_t hash = hash_words(word);
    auto known = std::ranges::find(words, hash, &WordCount::word);
    if (known == words.end()) known = words.insert(known, {hash, 0});
    known->count += member.old_lines.count;
    if (words.size() > most_closed_words) words = std::vector<WordCount>();
  }
}

std::uint64_t OldKinds::count_of(const LineTemplate& kind, Buffer<char>& scratch) const {
  const std::uint64_t hash = kind.hash();
  for (std::uint64_t low = 0, high = kinds_.size(); low < high;) {
    const std::uint64_t middle = low + (high - low) / 2;
    const Kind found = kinds_.get(middle, scratch);
    if (found.hash == hash) return found.count;
    if (found.hash < hash) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return 0;
}

bool OldKinds::breaks_closed_place(const LineTemplate& member, const LineTemplate& kind,
                                   std::uint64_t kind_count) const {
  if (member.words.size() == kind.words.size()) return false;
  const auto absorbed = absorbed_words(member.words, kind.words);
  return absorbed && std::ranges::any_of(*absorbed, [&](const AbsorbedWord& one) {
           const auto found = places_.find(kind.hash() + one.place);
           if (found == places_.end()) return false;
           const std::uint64_t hash = hash_words(one.word);
           std::uint64_t lines = 0;
           for (const auto& [word, count] : found->second) {
             if (word == hash || count < least_lines_of_word) return false;
             lines += count;
           }
           // The other lines had a number or a path in that place, so it takes anything.
           return lines >= kind_count && lines >= least_mean_lines * found->second.size();
         });
}

}  // namespace tfidf
