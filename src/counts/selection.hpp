#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "counts/entry.hpp"
#include "options/settings.hpp"

namespace tfidf {

/// Totals over the terms that are kept in the vocabulary.
struct Tally {
  std::uint64_t columns = 0;
  std::uint64_t cells = 0;   ///< the sum of df
  std::uint64_t tokens = 0;  ///< the sum of total counts

  Tally& operator+=(const Tally& other) {
    columns += other.columns;
    cells += other.cells;
    tokens += other.tokens;
    return *this;
  }
};

/// Decides which terms are kept in the vocabulary, and which column each one gets. Thread-safe.
class Selection {
 public:
  /// `counted` gives every term with its counts. It is read only when the recipe has a list of
  /// terms or --max-features.
  Selection(const Recipe& recipe, std::uint64_t documents, const TermWalk& counted);

  /// Returns the term's column, or `dropped`. `before` must be the tally of all terms that precede
  /// this one in byte order. If the term is kept, it is added to `before`.
  std::uint64_t place(const TermCount& count, Tally& before) const {
    const std::uint64_t column = list_             ? listed_column(count.term)
                                 : !passes(count)  ? dropped
                                 : hashed_columns_ ? hashed_term_column(count.term)
                                                   : before.columns;
    if (column != dropped) before += {1, count.df, count.total};
    return column;
  }

  /// Whether the columns follow the user's list (--vocabulary or --terms) instead of byte order.
  bool is_listed() const { return list_ != nullptr; }

  /// The column of a term that was never counted. A list or hashing can decide that, and the answer
  /// may be `dropped`. In any other case it returns nothing.
  std::optional<std::uint64_t> uncounted_column(std::string_view term) const;

  /// Turns the tally of all counted terms into the final one. The two differ with a list or
  /// hashing, where a column exists even if its term never occurs.
  Tally whole(Tally counted) const;

  /// Filters `counted` down to the terms that are kept.
  TermWalk kept(TermWalk counted) const;

  /// Visits the term of each column, in column order.
  void for_each_column(const TermWalk& counted, const TermVisitor& visit) const;

  /// Explains an empty vocabulary: returns the option that removed the last remaining terms, or
  /// nothing if no term was counted at all.
  std::optional<std::string_view> removed_by(const TermWalk& counted) const;

 private:
  struct Listed {
    std::uint64_t df = 0;
    std::uint64_t total = 0;
    std::uint64_t column = dropped;
  };

  /// The last term that --max-features keeps.
  struct Cutoff {
    std::uint64_t score;
    std::string term;
  };

  bool passes(const TermCount& count) const {
    const auto df = static_cast<double>(count.df);
    if (df < min_df_ || df > max_df_) return false;
    if (exclusion_ && !exclusion_(count.term).empty()) return false;
    return !cutoff_ || score(count) > cutoff_->score ||
           (score(count) == cutoff_->score && count.term <= cutoff_->term);
  }
  std::uint64_t score(const TermCount& count) const { return by_df_ ? count.df : count.total; }

  std::uint64_t listed_column(std::string_view term) const;
  std::uint64_t hashed_term_column(std::string_view term) const;
  void for_each_hashed_column(const TermWalk& counted, const TermVisitor& visit) const;
  TermCount listed_count(std::size_t position) const;
  void place_list(const TermWalk& counted, std::optional<std::uint64_t> max_features);
  void find_cutoff(const TermWalk& candidates, std::uint64_t max_features);

  double min_df_;
  double max_df_;
  TermExclusion exclusion_;
  bool by_df_;
  std::optional<std::uint64_t> hashed_columns_;
  std::optional<Cutoff> cutoff_;
  std::shared_ptr<const WordList> list_;
  std::vector<Listed> listed_;
  std::uint64_t listed_columns_ = 0;
};

}  // namespace tfidf
