#include "analyses/common/phrase_choice.hpp"

#include <algorithm>
#include <limits>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

/// A score is *alike* if it is at least this share of the better one.
constexpr double alike_score = 0.8;

/// Terms that are together in fewer records do not show that a text was repeated.
constexpr std::uint64_t least_repeats = 3;

bool is_nearly_all(std::uint64_t part, std::uint64_t whole) {
  return 5 * part >= 4 * whole;
}

/// A Japanese verb is inflected inside a phrase and not at its end, as 壊れ and 壊れる are. The two
/// are equal without their last hiragana.
std::string_view without_inflection(std::string_view word) {
  const char* end = word.data() + word.size();
  while (end > word.data() && utf8::before(end) >= U'ぁ' && utf8::before(end) <= U'ゖ')
    end = utf8::start(end - 1);
  return end == word.data() ? word : utf8::between(word.data(), end);
}

/// Whether `test` is true of any word of the phrase.
template <class Test>
bool any_word(std::string_view phrase, Test test) {
  for (std::size_t at = 0; at < phrase.size();) {
    const std::string_view word = phrase.substr(at, phrase.find(' ', at) - at);
    if (test(without_inflection(word))) return true;
    at += word.size() + 1;
  }
  return false;
}

bool share_a_word(std::string_view a, std::string_view b) {
  return any_word(a, [&](std::string_view word) {
    return any_word(b, [&](std::string_view other) { return word == other; });
  });
}

class PhraseChooser {
 public:
  PhraseChooser(std::span<const PhraseCandidate> candidates, GroupRecords& records)
      : candidates_(candidates), records_(records), states_(candidates.size(), State::open) {}

  std::vector<std::uint32_t> choose(std::uint64_t top) {
    std::vector<std::uint32_t> listed;
    for (const State turn : {State::open, State::put_off}) {
      for (std::uint32_t next = 0; next < candidates_.size() && listed.size() < top; ++next) {
        if (states_[next] == turn) listed.push_back(list_it_or_a_longer(next));
      }
    }
    std::ranges::sort(listed);
    return listed;
  }

 private:
  using Overlap = GroupRecords::Overlap;

  enum class State : std::uint8_t {
    open,
    put_off,  ///< it is listed only if the open ones do not fill the list
    settled,  ///< listed, or ruled out
  };

  std::uint32_t list_it_or_a_longer(std::uint32_t best) {
    const Overlap* overlap = &records_.overlap_with(best);
    const std::uint32_t listed = longest_alike(best, *overlap);
    if (listed != best) overlap = &records_.overlap_with(listed);
    put_off_rest_of_text(listed, *overlap);
    for (const std::uint32_t other : overlap->together) {
      if (say_the_same(listed, other, *overlap)) states_[other] = State::settled;
    }
    states_[best] = states_[listed] = State::settled;
    return listed;
  }

  /// Whether they share a word, and one is in nearly all the records of the other. `overlap` is
  /// that of `one`.
  bool say_the_same(std::uint32_t one, std::uint32_t other, const Overlap& overlap) const {
    const std::uint64_t fewer = std::min(candidates_[one].count, candidates_[other].count);
    return is_nearly_all(overlap.counts[other], fewer) &&
           share_a_word(candidates_[one].text, candidates_[other].text);
  }

  std::uint32_t longest_alike(std::uint32_t best, const Overlap& overlap) const {
    const auto rank = [&](std::uint32_t candidate) {
      return std::pair(-std::ranges::count(candidates_[candidate].text, ' '), candidate);
    };
    std::uint32_t longest = best;
    for (const std::uint32_t other : overlap.together) {
      if (states_[other] != states_[best] ||
          candidates_[other].score < alike_score * candidates_[best].score) {
        continue;
      }
      if (rank(other) < rank(longest) && say_the_same(best, other, overlap)) longest = other;
    }
    return longest;
  }

  /// The phrases of a post that was passed on many times are all in the same records, and each
  /// overlaps the next. Those far from the listed one share no word with it, but tell nothing new.
  void put_off_rest_of_text(std::uint32_t listed, const Overlap& overlap) {
    const std::uint64_t count = candidates_[listed].count;
    if (count < least_repeats) return;
    std::vector<std::uint32_t> unreached;
    for (const std::uint32_t other : overlap.together) {
      if (is_nearly_all(overlap.counts[other], candidates_[other].count))
        unreached.push_back(other);
    }
    std::unordered_set<std::string_view> words;
    const auto add_words = [&](std::uint32_t candidate) {
      any_word(candidates_[candidate].text, [&](std::string_view word) {
        words.insert(word);
        return false;
      });
    };
    const auto reach = [&](std::uint32_t other) {
      const auto is_reached = [&](std::string_view word) { return words.contains(word); };
      if (!any_word(candidates_[other].text, is_reached)) return false;
      if (states_[other] == State::open) states_[other] = State::put_off;
      if (2 * overlap.counts[other] >= count) add_words(other);
      return true;
    };
    add_words(listed);
    while (std::erase_if(unreached, reach) > 0) {
    }
  }

  std::span<const PhraseCandidate> candidates_;
  GroupRecords& records_;
  std::vector<State> states_;
};

}  // namespace

std::uint64_t phrase_candidates_for(std::uint64_t top) {
  // One repeated post gives about a hundred phrases, and a leading word as many again.
  constexpr std::uint64_t least = 2000;
  constexpr std::uint64_t for_each_row = 20;
  return least +
         for_each_row * std::min<std::uint64_t>(top, std::numeric_limits<std::uint32_t>::max());
}

std::vector<std::uint32_t> choose_phrases(std::span<const PhraseCandidate> candidates,
                                          std::uint64_t top, GroupRecords& records) {
  return PhraseChooser(candidates, records).choose(top);
}

}  // namespace tfidf
