#include "analyses/patterns/line_template.hpp"

#define XXH_INLINE_ALL
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <algorithm>

#include "analyses/patterns/known_words.hpp"
#include "analyses/patterns/line_masker.hpp"
#include "analyses/patterns/placed_values.hpp"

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

/// A separator that fits two different ones: the text that both start with, one variable, and the
/// text that both end with.
std::string separator_for_both(std::string_view one, std::string_view other) {
  const auto head_of = [](std::string_view separator) {
    return separator.substr(0, separator.find(variable_mark));
  };
  const auto tail_of = [](std::string_view separator) {
    return separator.substr(separator.rfind(variable_mark) + 1);
  };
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
  return std::string(head).append(1, variable_mark).append(tail);
}

}  // namespace

LineTemplate LineTemplate::of(std::string_view masked_line, RecordClass record_class) {
  static constexpr std::string_view variable_and_space = "\1 ";
  static_assert(variable_and_space[0] == variable_mark);
  std::vector<std::string_view> words;
  words.reserve(usual_parts);
  const std::string_view thread = thread_name_in(masked_line);
  for (std::string_view word = next_word(masked_line, 0); !word.empty();) {
    const std::size_t start = word.data() - masked_line.data();
    const std::string_view before = masked_line.substr(0, start);
    const bool is_in_thread = !thread.empty() && word.data() >= thread.data() &&
                              word.data() < thread.data() + thread.size();
    const bool is_incidental = is_in_thread || ends_with_host_key(before) ||
                               (before.ends_with(variable_and_space) && is_unit(word));
    if (!is_incidental || word.front() == kept_mark) {
      words.push_back(word);
      drop_repeat(words);
    }
    word = next_word(masked_line, start + word.size());
  }

  LineTemplate line_template{.record_class = record_class};
  line_template.words.reserve(masked_line.size() + 1);
  const char* separator = masked_line.data();
  for (const std::string_view word : words) {
    add_part(line_template.separators, {separator, word.data()});
    add_part(line_template.words, word);
    separator = word.data() + word.size();
  }
  add_part(line_template.separators, {separator, masked_line.data() + masked_line.size()});
  return line_template;
}

std::uint64_t LineTemplate::hash() const {
  return XXH3_64bits_withSeed(words.data(), words.size(), record_class.bits());
}

void LineTemplate::widen_separators(std::string_view other_separators) {
  if (separators == other_separators) return;
  const std::vector<std::string_view> own = template_parts(separators);
  const std::vector<std::string_view> other = template_parts(other_separators);
  std::string widened;
  for (std::size_t place = 0; place < own.size(); ++place) {
    if (own[place] == other[place]) {
      add_part(widened, own[place]);
    } else {
      add_part(widened, separator_for_both(own[place], other[place]));
    }
  }
  separators = std::move(widened);
}

void LineTemplate::make_variables(std::span<const std::size_t> places) {
  const std::vector<std::string_view> old_words = template_parts(words);
  const std::vector<std::string_view> old_separators = template_parts(separators);
  LineTemplate rest{.record_class = record_class};
  for (std::size_t place = 0; place < old_words.size(); ++place) {
    if (std::ranges::binary_search(places, place)) {
      rest.separators.append(old_separators[place]).push_back(variable_mark);
    } else {
      add_part(rest.separators, old_separators[place]);
      add_part(rest.words, old_words[place]);
    }
  }
  add_part(rest.separators, old_separators.back());
  *this = std::move(rest);
}

std::vector<std::string> LineTemplate::constant_parts() const {
  std::vector<std::string> parts(1);
  int open_brackets = 0;
  const auto add = [&](std::string_view part) {
    for (const char byte : part) {
      std::string& last = parts.back();
      const bool follows_variable = parts.size() > 1;
      const bool closes = byte == ')' || byte == ']' || byte == '}';
      // A variable that took an opening bracket takes the closing one too.
      if (byte == kept_mark || (closes && open_brackets == 0 && follows_variable && last.empty())) {
        continue;
      }
      if (byte == '(' || byte == '[' || byte == '{') ++open_brackets;
      if (closes && open_brackets > 0) --open_brackets;
      if (byte != variable_mark) {
        last += byte;
      } else if (follows_variable && (last.empty() || last == " " || last == "/")) {
        last.clear();
      } else {
        parts.emplace_back();
      }
    }
  };
  const std::vector<std::string_view> all_words = template_parts(words);
  const std::vector<std::string_view> all_separators = template_parts(separators);
  for (std::size_t place = 0; place < all_words.size(); ++place) {
    add(all_separators[place]);
    add(all_words[place]);
  }
  add(all_separators.back());
  // Likewise, a variable that ends the line took any closing brackets, so it takes the opening
  // ones.
  if (parts.size() > 1 && parts.back().empty()) {
    std::string& before = parts[parts.size() - 2];
    before.resize(before.find_last_not_of("([{<") + 1);
  }
  return parts;
}

std::string LineTemplate::spell() const {
  return fmt::to_string(fmt::join(constant_parts(), variable_spelling));
}

std::optional<std::vector<AbsorbedWord>> absorbed_words(std::string_view words,
                                                        std::string_view kind_words) {
  const std::vector<std::string_view> constant = template_parts(kind_words);
  std::vector<AbsorbedWord> absorbed;
  std::size_t place = 0;
  for (const std::string_view word : template_parts(words)) {
    if (place < constant.size() && word == constant[place]) {
      ++place;
    } else {
      absorbed.push_back({place, word});
    }
  }
  if (place < constant.size()) return std::nullopt;
  return absorbed;
}

std::vector<std::string_view> template_parts(std::string_view joined) {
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
