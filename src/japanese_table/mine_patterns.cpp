// mine_patterns IPADIC-SOURCES MECAB-DICTIONARY TEXT.xz > patterns.txt
//
// Finds the patterns that make longest matching agree with MeCab. MeCab labels the text, and its
// words are sorted by the characters from their start on, so that each prefix is a range of them.
// Going from short prefixes to long ones, a prefix becomes a pattern if its commonest label is
// right more often than what its words would get from the shorter patterns.
#include <mecab.h>

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <map>
#include <span>
#include <stdexcept>

#include "japanese_table/pattern_file.hpp"
#include "support/handle.hpp"
#include "text/japanese/pattern_table.hpp"

namespace tfidf::japanese {
namespace {

constexpr std::size_t most_lookahead = 4;  ///< characters of a pattern after its word
constexpr std::size_t longest_pattern = 32;
constexpr int least_gain = 2;  ///< in words mended, for a pattern or an exception to be kept

/// Numbers values in the order in which they are first seen.
template <class Value>
class Numbering {
 public:
  std::uint32_t number(const Value& value) {
    const auto [entry, is_new] = numbers_.try_emplace(value, values_.size());
    if (is_new) values_.push_back(&entry->first);
    return entry->second;
  }
  const Value& operator[](std::uint32_t number) const { return *values_[number]; }

 private:
  std::map<Value, std::uint32_t> numbers_;
  std::vector<const Value*> values_;
};

/// One word of the labelled text.
struct Example {
  std::uint32_t start;
  std::uint32_t label;
  std::uint32_t predicted;    ///< the label that the patterns so far give it
  std::uint8_t previous;      ///< the part of speech before it
  std::uint8_t visible;       ///< how many characters a pattern can see from its start
  std::uint8_t longest_word;  ///< of the dictionary at its start, which hides shorter patterns
};

class Miner {
 public:
  explicit Miner(const Ipadic& dictionary) : dictionary_(dictionary) {}

  void add_line(std::string_view line, mecab_t* mecab) {
    std::u16string characters = folded(line);
    std::ranges::transform(characters, characters.begin(), widen_punctuation);
    const std::string sentence = to_utf8(characters);
    text_ += Ipadic::boundary;
    std::size_t start = text_.size();
    for (const char16_t character : characters) text_ += dictionary_.in_pattern(character);
    text_ += Ipadic::boundary;

    const mecab_node_t* node = mecab_sparse_tonode(mecab, sentence.c_str());
    if (node == nullptr) throw std::runtime_error(mecab_strerror(mecab));
    std::string previous;
    for (node = node->next; node->next != nullptr; node = node->next) {
      start += node->rlength - node->length;  // the spaces before it
      const std::u16string written = to_utf16({node->surface, node->length});
      Label label = label_of(written, node->feature);
      if (script_of_text(start - 1) == Script::other) {
        previous = dictionary_.part_of_speech_of(text_[start - 1]);
      }
      // Words outside the dictionary are left to the matcher's own rules.
      if (node->stat == MECAB_NOR_NODE && is_japanese(written)) add_word(start, label, previous);
      previous = std::move(label.part_of_speech);
      start += written.size();
    }
  }

  void write_patterns(std::ostream& out) {
    std::ranges::stable_sort(examples_, {},
                             [this](const Example& example) { return seen_by(example); });
    mine(examples_, 0, out);
  }

 private:
  using Votes = std::map<std::uint32_t, int>;  ///< how many examples have each label

  Script script_of_text(std::size_t at) const { return script_of(text_[at]); }

  std::u16string_view seen_by(const Example& example) const {
    return std::u16string_view(text_).substr(example.start, example.visible);
  }

  void add_word(std::size_t start, const Label& label, const std::string& previous) {
    std::size_t visible = 1;
    while (visible < longest_pattern && script_of_text(start + visible - 1) != Script::other) {
      ++visible;
    }
    const Ipadic::Word* const word =
        dictionary_.longest_word(std::u16string_view(text_).substr(start, visible));
    if (word == nullptr) return;
    examples_.push_back(
        {static_cast<std::uint32_t>(start), labels_.number(label), labels_.number(word->label),
         static_cast<std::uint8_t>(parts_of_speech_.number(previous)),
         static_cast<std::uint8_t>(visible), static_cast<std::uint8_t>(word->written.size())});
  }

  /// `examples` are all those that share a prefix of `depth` characters.
  void mine(std::span<Example> examples, std::size_t depth, std::ostream& out) {
    const auto is_wrong_or_hidden = [depth](const Example& example) {
      return example.predicted != example.label || example.longest_word > depth;
    };
    if (std::ranges::none_of(examples, is_wrong_or_hidden)) return;
    consider_prefix(examples, depth, out);
    for (auto first = examples.begin(); first != examples.end();) {
      const std::u16string_view longer = seen_by(*first).substr(0, depth + 1);
      const auto last = std::find_if(first, examples.end(), [&](const Example& example) {
        return seen_by(example).substr(0, depth + 1) != longer;
      });
      if (longer.size() > depth) mine({first, last}, depth + 1, out);
      first = last;
    }
  }

  /// The label with most votes. In a tie, `favourite` wins.
  static std::uint32_t winner(Votes& votes, std::uint32_t favourite) {
    std::uint32_t best = favourite;
    int most = votes[favourite];
    for (const auto& [label, count] : votes) {
      if (count <= most) continue;
      best = label;
      most = count;
    }
    return best;
  }

  /// Writes a pattern for the prefix, and its exceptions, if together they mend more than they
  /// break.
  void consider_prefix(std::span<Example> examples, std::size_t depth, std::ostream& out) {
    Votes votes;
    std::map<std::uint8_t, Votes> votes_by_previous;
    int gain = 0;
    std::uint32_t inherited = 0;
    for (const Example& example : examples) {
      if (example.longest_word > depth) continue;
      inherited = example.predicted;
      gain -= example.predicted == example.label ? 1 : 0;
      if (depth > labels_[example.label].length + most_lookahead) continue;
      ++votes[example.label];
      ++votes_by_previous[example.previous][example.label];
    }
    if (votes.empty()) return;

    const std::uint32_t usual = winner(votes, inherited);
    gain += votes[usual];
    std::map<std::uint8_t, std::uint32_t> exceptions;
    for (auto& [previous, own_votes] : votes_by_previous) {
      const std::uint32_t label = winner(own_votes, usual);
      const int mended = own_votes[label] - own_votes[usual];
      if (mended < least_gain) continue;
      exceptions[previous] = label;
      gain += mended;
    }
    if (gain < least_gain) return;

    const std::u16string prefix(seen_by(examples.front()).substr(0, depth));
    write_pattern(out, {prefix, "", labels_[usual]});
    for (const auto& [previous, label] : exceptions) {
      write_pattern(out, {prefix, parts_of_speech_[previous], labels_[label]});
    }
    for (Example& example : examples) {
      if (example.longest_word > depth) continue;
      const auto exception = exceptions.find(example.previous);
      example.predicted = exception == exceptions.end() ? usual : exception->second;
    }
  }

  const Ipadic& dictionary_;
  std::u16string text_;  ///< every line, with its characters as patterns have them
  std::vector<Example> examples_;
  Numbering<Label> labels_;
  Numbering<std::string> parts_of_speech_;
};

void mine_text(const std::string& sources, const std::string& compiled, const std::string& path) {
  std::vector<std::string> options = {"mecab", "-r", "/dev/null", "-d", compiled};
  std::vector<char*> pointers;
  pointers.reserve(options.size());
  for (std::string& option : options) pointers.push_back(option.data());
  const Handle<mecab_t, mecab_destroy> mecab(
      mecab_new(static_cast<int>(pointers.size()), pointers.data()));
  if (!mecab) throw std::runtime_error(compiled + ": MeCab cannot load this dictionary");

  const Ipadic dictionary(sources);
  Miner miner(dictionary);
  const std::string text = read_xz_file(path);
  for (std::string_view rest = text; !rest.empty();) {
    miner.add_line(take_until('\n', rest), mecab.get());
  }
  std::cout << "# Made by mine_patterns. Model-labelled: MeCab with IPADIC labelled the text.\n";
  miner.write_patterns(std::cout);
  if (!std::cout.flush()) throw std::runtime_error("the patterns could not be written");
}

}  // namespace
}  // namespace tfidf::japanese

int main(int count, char** arguments) try {
  if (count != 4) throw std::runtime_error("give IPADIC-SOURCES MECAB-DICTIONARY TEXT.xz");
  tfidf::japanese::mine_text(arguments[1], arguments[2], arguments[3]);
} catch (const std::exception& error) {
  std::cerr << "mine_patterns: " << error.what() << '\n';
  return 1;
}
