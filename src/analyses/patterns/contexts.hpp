// A name, such as a user's, looks like any other word. It shows that it is a variable only by
// varying. A word's *context* is its place in a template together with all the other words. Where
// enough templates have different words in the same context, those words are a variable. So is a
// word that stands where another template has a number or a path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analyses/patterns/line_template.hpp"

namespace tfidf {

/// Whether lines that differ in this word are never one kind: an outcome, an exception, an error
/// code, or a word that is kept.
bool is_telling(std::string_view word);

/// The different words that were seen in one context.
struct Variants {
  std::uint32_t count = 0;
  std::uint64_t endings = 0;  ///< a bit for the hash of each word's last two bytes

  void add(unsigned ending) {
    count += count < UINT32_MAX ? 1 : 0;
    endings |= std::uint64_t{1} << ending;
  }
};

/// The context of each word of one template, as a hash. `place` is a word's index.
class WordContexts {
 public:
  /// The template outlives this.
  explicit WordContexts(const LineTemplate& line_template);

  std::size_t size() const { return words_.size(); }
  std::uint64_t record_class() const { return before_.front(); }
  std::string_view word(std::size_t place) const { return words_[place]; }
  std::uint64_t word_hash(std::size_t place) const { return word_hashes_[place]; }
  std::uint64_t context(std::size_t place) const { return context_of(place, place + 1); }

  /// The context that a word would have if it were put into the separator with this index.
  std::uint64_t context_between(std::size_t place) const { return context_of(place, place); }

  /// For `Variants::add`.
  unsigned ending(std::size_t place) const;

  /// False for a word that never becomes a variable.
  bool may_vary(std::size_t place) const { return size() > 1 && !is_telling(words_[place]); }

  /// Whether the word should become a variable, if its context has these variants.
  bool is_value(std::size_t place, const Variants& variants) const;

 private:
  std::uint64_t context_of(std::size_t first, std::size_t end) const;

  std::vector<std::string_view> words_;
  std::vector<std::uint64_t> word_hashes_;
  std::vector<std::uint64_t> before_;  ///< the hash of the words before each index
  std::vector<std::uint64_t> from_;    ///< and of those from it on
};

/// Learns which contexts hold a variable, up to a fixed number of them.
class VariableContexts {
 public:
  /// `sample` holds distinct templates. Returns whether anything was
  /// learnt that may change what `apply` does.
  bool learn(std::span<const LineTemplate> sample);

  /// Turns the words in such contexts into variables. Thread-safe.
  void apply(LineTemplate& line_template) const;

 private:
  /// Lines with two names differ in two words, and so share no one-word context. This context
  /// leaves out all of a template's rare words at once.
  struct RareWords {
    std::vector<std::size_t> places;  ///< empty unless the template has such a context
    std::uint64_t context = 0;
  };

  void find_common_words(std::span<const LineTemplate> sample);
  bool learn_once(std::span<const LineTemplate> templates);
  bool learn_value_contexts(std::span<const LineTemplate> templates);
  RareWords rare_words(const WordContexts& contexts) const;
  std::vector<std::size_t> value_places(const LineTemplate& line_template) const;

  std::unordered_map<std::uint64_t, Variants> variants_;  ///< by context
  std::vector<std::uint64_t> value_contexts_;  ///< where some template has a variable; sorted
  std::vector<std::uint64_t> common_words_;    ///< sorted hashes
  std::unordered_set<std::uint64_t> rare_word_contexts_;
};

}  // namespace tfidf
