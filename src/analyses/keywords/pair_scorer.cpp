#include "analyses/keywords/pair_scorer.hpp"

#include <cmath>

namespace tfidf {

// Each loop prefetches for the next, so that the cache misses of many pairs overlap.
void PairScorer::score(std::span<const PairCount> pairs) {
  for (const PairCount& pair : pairs) {
    terms_.prefetch_facts(pair.column);
    groups_.prefetch(pair.group);
    best_.prefetch_least_score(pair.group);
  }
  for (const PairCount& pair : pairs) score_pair(pair);
  for (const auto& [group, term] : offers_) best_.offer(group, term);
  offers_.clear();
}

void PairScorer::start_term(std::uint64_t column) {
  column_ = column;
  term_ = terms_.facts(column, scratch_);
  earlier_count_ = 0;
  if (comparison_.score != KeywordScore::c_tf_idf) return;
  const std::uint64_t classes = groups_.group_count() + (comparison_.model != nullptr ? 1 : 0);
  const double mean_tokens = terms_.tokens() / static_cast<double>(classes);
  class_idf_ = std::log1p(mean_tokens / static_cast<double>(term_.total));
}

inline void PairScorer::score_pair(const PairCount& pair) {
  if (pair.column != column_) start_term(pair.column);
  const RecordGroup group = groups_.group(pair.group, scratch_);
  const std::uint64_t rest_count = comparison_.model != nullptr           ? term_.df
                                   : comparison_.against == Against::past ? earlier_count_
                                                                          : term_.df - pair.records;
  earlier_count_ += pair.records;
  const Contingency table{pair.records, group.size, rest_count,
                          rest_size_of(group, comparison_, groups_)};
  const double least = best_.least_score(pair.group);
  const bool by_share = comparison_.score == KeywordScore::c_tf_idf;
  if ((!by_share && table.surely_scores_below(least)) || !table.favours_group()) return;
  const double score = by_share ? static_cast<double>(pair.occurrences) /
                                      static_cast<double>(group.tokens) * class_idf_
                                : log_likelihood_(table);
  if (score < least) return;
  best_.prefetch_offer(pair.group);
  offers_.emplace_back(pair.group, ScoredTerm{score, term_.text, pair.records, rest_count});
}

}  // namespace tfidf
