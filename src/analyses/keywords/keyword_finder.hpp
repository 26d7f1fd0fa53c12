#pragma once

#include <optional>

#include "analyses/keywords/group_reader.hpp"
#include "analyses/keywords/pair_scorer.hpp"
#include "output/listings/listing.hpp"

namespace tfidf {

/// Finds the best terms of each group.
class KeywordFinder {
 public:
  /// Does all the work. `model` may be null.
  KeywordFinder(Job& job, const DocumentSources& sources, const KeywordsOptions& options,
                const ModelFile* model);

  /// The rows `group term score count size rest_count rest_size`, best first. Groups come in order
  /// of first appearance, and windows by time.
  void for_each(const Visitor<Parts<ListingRow>>& visit) const;

 private:
  /// Returns the memory that is free once the corpus is gone.
  Budget count_pairs(const DocumentSources& sources);
  void choose_terms(std::uint64_t top, Budget memory);
  void for_each_in(const BestTerms::Section& section, const Visitor<ListingRow>& visit) const;

  Job& job_;
  Comparison comparison_;
  GroupReader reader_;
  GroupIndex* groups_ = nullptr;  ///< the reader's
  std::optional<TermTable> terms_;
  Budget for_pairs_;
  std::optional<PairCounter> pairs_;
  std::optional<BestTerms> best_;
};

}  // namespace tfidf
