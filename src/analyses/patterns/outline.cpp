#include "analyses/patterns/outline.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "analyses/patterns/known_words.hpp"
#include "analyses/patterns/signature.hpp"

namespace tfidf {
namespace {

constexpr std::size_t usual_parts = 32;

void add_part(std::string& joined, std::string_view part) {
  joined.append(part).push_back('\0');
}

/// Drops the last words if they repeat those before them, so that the length of a list or the depth
/// of a stack trace does not make a kind.
void drop_repeat(std::vector<std::string_view>& words) {
  constexpr std::size_t longest_repeat = 8;
  for (std::size_t length = 1; length <= std::min(longest_repeat, words.size() / 2); ++length) {
    if (std::equal(words.end() - length, words.end(), words.end() - 2 * length)) {
      return words.resize(words.size() - length);
    }
  }
}

/// What two different gaps share before their first hole and after their last, around one hole.
std::string gap_for_both(std::string_view one, std::string_view other) {
  const auto head_of = [](std::string_view gap) { return gap.substr(0, gap.find(hole_mark)); };
  const auto tail_of = [](std::string_view gap) { return gap.substr(gap.rfind(hole_mark) + 1); };
  std::string_view head = head_of(one);
  head = {head.begin(), std::ranges::mismatch(head, head_of(other)).in1};
  std::string_view tail = tail_of(one);
  const std::string_view other_tail = tail_of(other);
  tail = {std::mismatch(tail.rbegin(), tail.rend(), other_tail.rbegin(), other_tail.rend())
              .first.base(),
          tail.end()};
  // Neither may end in the middle of a word or of a character.
  while (!head.empty() && is_word_byte(head.back())) head.remove_suffix(1);
  while (!tail.empty() && is_word_byte(tail.front())) tail.remove_prefix(1);
  return std::string(head).append(1, hole_mark).append(tail);
}

}  // namespace

Outline Outline::of(std::string_view signature) {
  static constexpr std::string_view hole_and_space = "\1 ";
  static_assert(hole_and_space[0] == hole_mark);
  std::vector<std::string_view> words;
  words.reserve(usual_parts);
  for (std::string_view word = next_word(signature, 0); !word.empty();) {
    const std::size_t start = word.data() - signature.data();
    if (!signature.substr(0, start).ends_with(hole_and_space) || !is_unit(word)) {
      words.push_back(word);
      drop_repeat(words);
    }
    word = next_word(signature, start + word.size());
  }

  Outline outline;
  outline.words.reserve(signature.size() + 1);
  const char* gap = signature.data();
  for (const std::string_view word : words) {
    add_part(outline.gaps, {gap, word.data()});
    add_part(outline.words, word);
    gap = word.data() + word.size();
  }
  add_part(outline.gaps, {gap, signature.data() + signature.size()});
  return outline;
}

void Outline::widen_gaps(std::string_view other_gaps) {
  if (gaps == other_gaps) return;
  const std::vector<std::string_view> own = outline_parts(gaps);
  const std::vector<std::string_view> other = outline_parts(other_gaps);
  std::string widened;
  for (std::size_t place = 0; place < own.size(); ++place) {
    if (own[place] == other[place]) {
      add_part(widened, own[place]);
    } else {
      add_part(widened, gap_for_both(own[place], other[place]));
    }
  }
  gaps = std::move(widened);
}

void Outline::make_holes(std::span<const std::size_t> places) {
  const std::vector<std::string_view> old_words = outline_parts(words);
  const std::vector<std::string_view> old_gaps = outline_parts(gaps);
  Outline rest;
  for (std::size_t place = 0; place < old_words.size(); ++place) {
    if (std::ranges::binary_search(places, place)) {
      rest.gaps.append(old_gaps[place]).push_back(hole_mark);
    } else {
      add_part(rest.gaps, old_gaps[place]);
      add_part(rest.words, old_words[place]);
    }
  }
  add_part(rest.gaps, old_gaps.back());
  *this = std::move(rest);
}

std::string Outline::spell() const {
  std::string text;
  int open_brackets = 0;
  const auto add = [&](std::string_view part) {
    for (const char byte : part) {
      const bool closes = byte == ')' || byte == ']' || byte == '}';
      // A hole that took an opening bracket takes the closing one too.
      if (byte == kept_mark || (closes && open_brackets == 0 && text.ends_with("<*>"))) continue;
      if (byte == '(' || byte == '[' || byte == '{') ++open_brackets;
      if (closes && open_brackets > 0) --open_brackets;
      if (byte != hole_mark) {
        text += byte;
      } else if (text.ends_with("<*> ")) {
        text.pop_back();
      } else {
        text += "<*>";
      }
    }
  };
  const std::vector<std::string_view> all_words = outline_parts(words);
  const std::vector<std::string_view> all_gaps = outline_parts(gaps);
  for (std::size_t place = 0; place < all_words.size(); ++place) {
    add(all_gaps[place]);
    add(all_words[place]);
  }
  add(all_gaps.back());
  return text;
}

std::vector<std::string_view> outline_parts(std::string_view joined) {
  std::vector<std::string_view> parts;
  parts.reserve(usual_parts);
  while (!joined.empty()) {
    parts.push_back(joined.substr(0, joined.find('\0')));
    joined.remove_prefix(parts.back().size() + 1);
  }
  return parts;
}

std::uint64_t hash_words(std::string_view words) {
  return XXH3_64bits(words.data(), words.size());
}

}  // namespace tfidf
