#pragma once

#include <cstddef>
#include <string_view>

#include "support/prefetch.hpp"
#include "text/japanese/pattern_table.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf::japanese {

/// Cuts one run of folded Han and kana into words, which together are exactly the run. Of the text
/// around the run it sees only one character on each side.
class PatternMatcher {
 public:
  struct Word {
    std::string_view written;
    const Tag& tag;
  };

  /// `before` and `after` are the characters beside the run, or NUL if there is none.
  PatternMatcher(const PatternTable& table, char32_t before, std::string_view run, char32_t after)
      : table_(table),
        at_(run.data()),
        end_(run.data() + run.size()),
        katakana_end_(at_),
        code_after_(table.code_of(script_of(after) == Script::other ? after : 0)),
        previous_(table.part_after_code[table.code_of(before)]) {
    fetch_second_nodes();
  }

  bool done() const { return at_ == end_; }

  Word next() {
    const char* const start = at_;
    const Node& found = match(start, previous_);
    unsigned tag = found.tag;
    at_ += found.length * character_bytes;
    const char32_t first = utf8::peek(start);
    if (script_of(first) == Script::katakana && start >= katakana_end_) {
      katakana_end_ = end_of_katakana(start);
      if (at_ < katakana_end_ && !is_compound(start)) {
        at_ = katakana_end_;
        const bool is_word = first != U'ー' && at_ != start + character_bytes;
        tag = is_word ? PatternTable::unknown_noun : PatternTable::unknown_sign;
      }
    }
    if (at_ == start) tag = skip_unknown_word();
    previous_ = table_.tags[tag].part_of_speech;
    return {utf8::between(start, at_), table_.tags[tag]};
  }

 private:
  /// About what MeCab charges for a katakana word that it does not know.
  static constexpr unsigned unknown_katakana_cost = 9500;

  /// A match's second step is the one most likely to miss the cache. Where a word starts is known
  /// only after the word before it, so this asks for that step at every character at once.
  void fetch_second_nodes() const {
    const Node* const nodes = table_.nodes();
    std::size_t base = 0;
    for (const char* at = at_; at < end_;) {
      const Code code = table_.code_of(utf8::next(at));
      fetch_ahead(&nodes[base + code]);
      base = nodes[table_.root.base + code].base;
    }
  }

  /// Returns the longest pattern at `at`, or a node of length 0.
  const Node& match(const char* at, PartOfSpeech previous) const {
    const Node* const nodes = table_.nodes();
    const Node* longest = &table_.root;
    for (const Node* node = longest;;) {
      const bool is_past_run = at == end_;
      const Code code = is_past_run ? code_after_ : table_.code_of(utf8::next(at));
      if ((node->children & Node::child_bit(code)) == 0) break;
      node = &nodes[node->base + code];
      if (node->check != code) break;
      longest = node->length != 0 ? node : longest;
      if (is_past_run) break;
    }
    if (longest->has_exceptions == 0) return *longest;
    const Node& exception = nodes[longest->base + previous];
    return exception.check == previous ? exception : *longest;
  }

  const char* end_of_katakana(const char* at) const {
    while (at < end_ && script_of(utf8::peek(at)) == Script::katakana) at += character_bytes;
    return at;
  }

  /// Whether the katakana from `at` on are a few common words. Otherwise they are likely to be one
  /// foreign name, in which the dictionary's words appear only by chance.
  bool is_compound(const char* at) const {
    PartOfSpeech previous = previous_;
    for (unsigned cost = 0; at < katakana_end_;) {
      const Node& word = match(at, previous);
      cost += word.cost * Node::cost_unit;
      if (word.length == 0 || cost >= unknown_katakana_cost) return false;
      at += word.length * character_bytes;
      previous = table_.tags[word.tag].part_of_speech;
    }
    return true;
  }

  /// Moves over two Han, or one other character, and returns their tag.
  unsigned skip_unknown_word() {
    if (script_of(utf8::next(at_)) != Script::han) return PatternTable::unknown_sign;
    if (at_ < end_ && script_of(utf8::peek(at_)) == Script::han) utf8::next(at_);
    return PatternTable::unknown_noun;
  }

  const PatternTable& table_;
  const char* at_;
  const char* end_;
  const char* katakana_end_;  ///< of the latest run of katakana that has been judged
  Code code_after_;
  PartOfSpeech previous_;
};

}  // namespace tfidf::japanese
