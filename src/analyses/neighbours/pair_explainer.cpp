#include "analyses/neighbours/pair_explainer.hpp"

#include <algorithm>

namespace tfidf::neighbours {

std::string_view PairExplainer::explain(DocumentRow document, DocumentRow other) {
  const UnitVector first(corpus_.vectors().get(document, vector_scratch_).data());
  weights_.clear();
  for (std::size_t at = 0; at < first.size(); ++at) {
    weights_.emplace_back(first.terms()[at], first.weights()[at]);
  }
  std::ranges::sort(weights_);

  const UnitVector second(corpus_.vectors().get(other, vector_scratch_).data());
  products_.clear();
  for (std::size_t at = 0; at < second.size(); ++at) {
    const std::uint32_t term = second.terms()[at];
    const auto found = std::ranges::lower_bound(weights_, std::pair(term, 0.0));
    if (found == weights_.end() || found->first != term) continue;
    products_.emplace_back(corpus_.term(term, term_scratch_), found->second * second.weights()[at]);
  }
  shares_.clear();
  for (const auto& [term, product] : products_) shares_.push_back({term, product});
  why_ = largest_shares(shares_);
  return why_;
}

}  // namespace tfidf::neighbours
