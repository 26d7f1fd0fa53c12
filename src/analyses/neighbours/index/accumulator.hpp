#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "analyses/neighbours/index/prefix.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf::neighbours {

/// Sums a query's products with every vector over the terms in both prefixes. Long documents nearly
/// all share some term, so one posting rules out few of them, but these sums rule out most. Each
/// thread has its own.
class Accumulator {
 public:
  static constexpr std::size_t bytes_per_vector = 12;

  explicit Accumulator(std::size_t vectors) : sums_(vectors), touched_(vectors + 1) {}

  /// Takes all the postings of one term of the query's prefix. Terms come from the rarest on.
  void add(std::span<const Posting> postings, double weight, double rest_norm) {
    const auto own_weight = static_cast<std::uint32_t>(weight * query_scale + 1);
    const std::uint16_t own_rest = Posting::scaled(rest_norm);
    Sum* const sums = sums_.data();
    const auto add_to = [&](Sum& sum, const Posting& posting) {
      sum = {sum.products + own_weight * posting.weight, own_rest, posting.rest_norm};
    };
    // After a long list it is faster to look at all the sums than to note which were touched.
    is_dense_ = is_dense_ || postings.size() > sums_.size() / 8;
    if (is_dense_) {
      for (const Posting& posting : postings) add_to(sums[posting.vector], posting);
      return;
    }
    std::uint32_t* touched = touched_.data() + touched_count_;
    for (const Posting& posting : postings) {
      Sum& sum = sums[posting.vector];
      *touched = posting.vector;
      touched += sum.products == 0 ? 1 : 0;
      add_to(sum, posting);
    }
    touched_count_ = touched - touched_.data();
  }

  /// Calls `visit(vector, bound)` with a bound on the score of each vector that had a posting, and
  /// starts afresh. `threshold` is the one at which the prefixes were cut.
  template <class Visit>
  void drain(double threshold, Visit visit) {
    const double suffix_norm = std::max(threshold, 0.0) * Posting::scale;
    const auto take = [&](std::uint32_t vector) {
      const Sum sum = sums_[vector];
      if (sum.products == 0) return;
      sums_[vector].products = 0;
      // The shared terms that were not summed all lie after the prefix that ends first.
      const double larger = std::max(sum.own_rest, sum.other_rest);
      const double smaller = std::min(sum.own_rest, sum.other_rest);
      visit(vector,
            sum.products * (1 / (query_scale * Posting::scale)) +
                larger * std::min(smaller, suffix_norm) * (1 / (Posting::scale * Posting::scale)));
    };
    // The vectors that share the rarest terms come first, since they tend to score best.
    for (const std::uint32_t vector : std::span(touched_.data(), touched_count_)) take(vector);
    for (std::uint32_t vector = 0; is_dense_ && vector < sums_.size(); ++vector) take(vector);
    touched_count_ = 0;
    is_dense_ = false;
  }

 private:
  /// At this scale 32 bits hold a sum of up to 4. A cosine stays below that, even rounded up.
  static constexpr double query_scale = 16384;

  struct Sum {
    std::uint32_t products;
    std::uint16_t own_rest;  ///< the norms after the latest shared term
    std::uint16_t other_rest;
  };

  Buffer<Sum> sums_;
  Buffer<std::uint32_t> touched_;
  std::size_t touched_count_ = 0;
  bool is_dense_ = false;
};

}  // namespace tfidf::neighbours
