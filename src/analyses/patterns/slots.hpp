// A name looks like any other word, and shows that it is a value only by varying. A *slot* is a
// place in an outline together with all the other words. Where enough outlines differ only in the
// word that fills a slot, that word is a value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analyses/patterns/outline.hpp"

namespace tfidf {

/// The slots of one outline, each as a hash.
class Slots {
 public:
  /// `words` are those of an `Outline`, and outlive this.
  explicit Slots(std::string_view words);

  std::size_t size() const { return words_.size(); }
  std::string_view word(std::size_t place) const { return words_[place]; }
  std::uint64_t word_hash(std::size_t place) const { return word_hashes_[place]; }
  std::uint64_t slot(std::size_t place) const { return slots_[place]; }

  /// False for a word that never becomes a hole: an outcome, or one that the user keeps.
  bool may_vary(std::size_t place) const;

  /// Whether the word counts as a sign that its slot holds values.
  bool is_evidence(std::size_t place) const;

  /// Whether the word is a value, given that so many different words were seen in its slot.
  bool is_value(std::size_t place, std::uint32_t variants) const;

 private:
  std::vector<std::string_view> words_;
  std::vector<std::uint64_t> word_hashes_;
  std::vector<std::uint64_t> slots_;
};

/// The slots that were found to hold values. Their number has a fixed limit.
class ValueSlots {
 public:
  /// Adds the slots that these distinct `Outline::words` show to vary, and returns whether that
  /// may change what `apply` does.
  bool learn(std::span<const std::string> sample);

  /// Turns the words in such slots into holes. Thread-safe.
  void apply(Outline& outline) const;

 private:
  /// Several rare words as one slot, for lines that hold more than one name.
  struct RareWords {
    std::vector<std::size_t> places;  ///< empty unless the outline has such a slot
    std::uint64_t slot = 0;
  };

  void find_common_words(std::span<const std::string> sample);
  bool learn_once(std::span<const std::string> outlines);
  RareWords rare_words(const Slots& slots) const;
  std::vector<std::size_t> value_places(std::string_view words) const;

  std::unordered_map<std::uint64_t, std::uint32_t> variants_;  ///< of each slot
  std::vector<std::uint64_t> common_words_;                    ///< sorted hashes
  std::unordered_set<std::uint64_t> rare_word_slots_;
};

}  // namespace tfidf
