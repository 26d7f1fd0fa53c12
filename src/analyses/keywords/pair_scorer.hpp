#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "analyses/keywords/best_terms.hpp"
#include "analyses/keywords/group_index.hpp"
#include "analyses/keywords/pair_counter.hpp"
#include "analyses/keywords/scores.hpp"
#include "analyses/keywords/term_table.hpp"

namespace tfidf {

/// What each group is compared with, and how.
struct Comparison {
  KeywordScore score;
  Against against;
  const ModelFile* model;  ///< if set, it takes the place of the other groups
};

/// How many records the group is compared with.
inline std::uint64_t rest_size_of(const RecordGroup& group, const Comparison& comparison,
                                  const GroupIndex& groups) {
  if (comparison.model != nullptr) return comparison.model->header().documents.with_text;
  return comparison.against == Against::past ? group.earlier : groups.record_count() - group.size;
}

/// Scores the pairs of one part, and offers each to its group's best terms.
class PairScorer {
 public:
  PairScorer(const Comparison& comparison, const GroupIndex& groups, const TermTable& terms,
             BestTerms& best)
      : comparison_(comparison), groups_(groups), terms_(terms), best_(best) {}

  /// Takes the next pairs, by term and then by group.
  void score(std::span<const PairCount> pairs);

 private:
  void start_term(std::uint64_t column);
  void score_pair(const PairCount& pair);

  const Comparison& comparison_;
  const GroupIndex& groups_;
  const TermTable& terms_;
  BestTerms& best_;

  std::uint64_t column_ = dropped;
  TermFacts term_{};
  double class_idf_ = 0;             ///< the second factor of c-TF-IDF
  std::uint64_t earlier_count_ = 0;  ///< the records that hold the term in the groups so far

  std::vector<std::pair<std::uint64_t, ScoredTerm>> offers_;
  Buffer<char> scratch_;
  LogLikelihoodCache log_likelihood_;
};

}  // namespace tfidf
