// Columns and idf that a caller has chosen, in place of those that the counts would give.
// scikit-learn's users may set both, and NumPy's sort decides the ties at `max_features`.
#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "options/word_list.hpp"
#include "weights/weigher.hpp"

namespace tfidf {

/// For each column of a corpus, the column that it becomes, or a negative number to drop it.
using ColumnsByRank = std::vector<std::int32_t>;

struct GivenColumns {
  std::variant<ColumnsByRank, WordList> terms;  ///< a list is in column order
  std::size_t count;
};

struct GivenWeights {
  const GivenColumns& columns;
  const Weigher& weigher;
  /// By column. Without it, every idf is 1.
  std::variant<std::span<const double>, std::span<const float>> idf;

  /// Gives each term its new column and idf.
  void place(std::span<BatchTerm> terms) const {
    const auto* const list = std::get_if<WordList>(&columns.terms);
    for (BatchTerm& term : terms) {
      if (list != nullptr) {
        term.column = list->find(term.key.view()).value_or(dropped);
      } else {
        const std::int32_t column = std::get<ColumnsByRank>(columns.terms).at(term.column);
        term.column = column >= 0 ? column : dropped;
      }
    }
    const auto set_idf = [&](auto values) {
      for (BatchTerm& term : terms)
        term.idf = term.column < values.size() ? values[term.column] : 1;
    };
    std::visit(set_idf, idf);
  }
};

}  // namespace tfidf
