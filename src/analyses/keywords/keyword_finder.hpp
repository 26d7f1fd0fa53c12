#pragma once

#include <optional>
#include <vector>

#include "analyses/analysis.hpp"
#include "analyses/keywords/group_reader.hpp"
#include "analyses/keywords/keyword_review.hpp"
#include "analyses/keywords/pair_scorer.hpp"
#include "text/filters/phrases.hpp"

namespace tfidf {

/// Finds the best terms of each group.
class KeywordFinder {
 public:
  /// Does all the work.
  KeywordFinder(Job& job, const Request& request);

  /// Gives the listing the rows `group term score count size rest_count rest_size` and the shown
  /// fields, best first. Groups come in order of first appearance, and windows by time.
  void set_rows(Listing& listing);

  // These are only for a report.

  /// Calls `visit` with the text of a few typical records of the row that is being visited.
  void for_each_example(const Visitor<std::string_view>& visit) const;
  HeatMap heat_map();

 private:
  class RowMaker;

  /// Returns the memory for each group's best terms.
  Budget count_pairs(bool reviews);
  void choose_terms(std::uint64_t top, Budget memory);
  void for_each_part(const Visitor<Parts<ListingRow>>& visit) const;
  void for_each_reviewed(const Visitor<ListingRow>& visit);

  Job& job_;
  const Request& request_;
  Comparison comparison_;
  PhraseSpeller speller_;
  GroupReader reader_;
  GroupIndex* groups_ = nullptr;  ///< the reader's
  std::optional<Corpus> corpus_;  ///< it outlasts the counting of pairs only for a review
  std::optional<TermTable> terms_;
  Budget for_pairs_;
  std::optional<PairCounter> pairs_;
  std::optional<BestTerms> best_;
  std::optional<KeywordReview> review_;
  Keyword visited_{};
};

}  // namespace tfidf
