// A name, such as a user's, looks like any other word. It shows that it is a variable only by
// varying. A word's *context* is its place in a template together with all the other words. Where
// enough templates have different words in the same context, those words are a variable.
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

/// The context of each word of one template, as a hash. `place` is a word's index.
class WordContexts {
 public:
  /// `words` are those of a `LineTemplate`, and outlive this.
  explicit WordContexts(std::string_view words);

  std::size_t size() const { return words_.size(); }
  std::uint64_t word_hash(std::size_t place) const { return word_hashes_[place]; }
  std::uint64_t context(std::size_t place) const { return contexts_[place]; }

  /// False for a word that never becomes a variable: an outcome, or one that the user keeps.
  bool may_vary(std::size_t place) const;

  /// Whether the word counts as a *variant*: one of the different words seen in its context.
  bool is_evidence(std::size_t place) const;

  /// Whether the word should become a variable, if its context has this many variants.
  bool is_value(std::size_t place, std::uint32_t variants) const;

 private:
  std::vector<std::string_view> words_;
  std::vector<std::uint64_t> word_hashes_;
  std::vector<std::uint64_t> contexts_;
};

/// Learns which contexts hold a variable, up to a fixed number of them.
class VariableContexts {
 public:
  /// `sample` holds the `LineTemplate::words` of distinct templates. Returns whether anything was
  /// learnt that may change what `apply` does.
  bool learn(std::span<const std::string> sample);

  /// Turns the words in such contexts into variables. Thread-safe.
  void apply(LineTemplate& line_template) const;

 private:
  /// Lines with two names differ in two words, and so share no one-word context. This context
  /// leaves out all of a template's rare words at once.
  struct RareWords {
    std::vector<std::size_t> places;  ///< empty unless the template has such a context
    std::uint64_t context = 0;
  };

  void find_common_words(std::span<const std::string> sample);
  bool learn_once(std::span<const std::string> templates);
  RareWords rare_words(const WordContexts& contexts) const;
  std::vector<std::size_t> value_places(std::string_view words) const;

  std::unordered_map<std::uint64_t, std::uint32_t> variants_;  ///< their number, by context
  std::vector<std::uint64_t> common_words_;                    ///< sorted hashes
  std::unordered_set<std::uint64_t> rare_word_contexts_;
};

}  // namespace tfidf
