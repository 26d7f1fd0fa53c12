#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "analyses/neighbours/index/prefix.hpp"
#include "analyses/neighbours/vectors/unit_vector.hpp"

namespace tfidf::neighbours {

/// One vector's search of an index of prefixes. It steps through the vector's terms from the
/// rarest, and tells which of each term's postings are worth scoring. Each thread has its own.
///
/// The *bar* is the score that a pair must reach, and the *mass* of some weights is the sum of
/// their squares. The bounds assume that the current term is the rarest that the two vectors share.
/// Where it is not, the pair has already been judged at an earlier term.
class alignas(64) Probe {
 public:
  /// Seeks scores of at least `bar`. The query must last until the next call.
  void start(UnitVector query, double bar);
  double bar() const { return bar_; }
  void raise_bar(double bar) { bar_ = bar; }

  /// Moves to the next term. Returns false once the terms left cannot reach the bar.
  bool next_term();
  std::uint32_t term() const { return query_.terms()[terms_taken_ - 1]; }
  double weight() const { return weight_; }
  double rest_norm() const { return std::sqrt(mass_from_[terms_taken_]); }

  /// Whether no posting with this much mass or less can reach the bar.
  bool is_too_light(const Posting& posting) const {
    return mass_from_[terms_taken_ - 1] * static_cast<double>(posting.scaled_mass()) <
           least_mass(bar_) * (Posting::scale * Posting::scale);
  }

  /// By Cauchy-Schwarz, the rests of two vectors add at most the product of their norms.
  bool norms_may_reach_bar(const Posting& posting) const {
    return may_reach_bar(posting, mass_from_[terms_taken_]);
  }

  /// A tighter and slower bound, which counts only the terms whose bits the posting has.
  bool bits_may_reach_bar(const Posting& posting) const {
    return !bits_help_ || may_reach_bar(posting, shared_mass(posting.rest_bits));
  }

  /// The tightest bound, which reads the posting's vector.
  bool vector_may_reach_bar(UnitVector other, const Posting& posting);

  /// The cosine, if the two share a term and reach the bar. It is rounded to 12 decimal places, so
  /// that scores which differ only by rounding are ties, and equal documents score exactly 1.
  std::optional<double> score(UnitVector other);

 private:
  bool may_reach_bar(const Posting& posting, double own_rest_mass) const {
    const double lacking = (bar_ - bound_slack) * Posting::scale - weight_ * posting.weight;
    const double norm = posting.rest_norm;
    return own_rest_mass * norm * norm >= lacking * std::abs(lacking);
  }

  double shared_mass(std::uint64_t bits) const {
    std::uint64_t shared = bits & rest_bits_;
    double mass = 0;
    const auto take_bit = [&] {
      mass += bit_mass_[std::countr_zero(shared | std::uint64_t{1} << Posting::unused_bit)];
      shared &= shared - 1;
    };
    // Most pairs share few bits, and a fixed number of steps spares a mispredicted branch.
#pragma GCC unroll 4
    for (int step = 0; step < 4; ++step) take_bit();
    while (shared != 0) take_bit();
    return mass;
  }

  void fill_buckets();
  std::uint32_t bucket_of(std::uint32_t term) const {
    return spread(term) >> bucket_shift_;
  }

  UnitVector query_{nullptr};
  double bar_ = 0;
  std::size_t terms_taken_ = 0;
  double weight_ = 0;  ///< of the current term
  std::uint64_t rest_bits_ = 0;
  bool bits_help_ = false;
  std::array<double, 64> bit_mass_{};  ///< of the rest's terms that have each bit
  std::vector<double> mass_from_;      ///< of each term and all after it
  std::vector<std::uint64_t> bits_from_;

  // A hash table of the query's terms, filled when the first pair is scored. Chains hold positions
  // in the query, counted from 1.
  bool buckets_filled_ = false;
  unsigned bucket_shift_ = 0;
  std::vector<double> bucket_weights_;  ///< the sum over each bucket's terms
  std::vector<std::uint32_t> chain_heads_;
  std::vector<std::uint32_t> chain_links_;
  std::vector<std::uint32_t> used_buckets_;
};

}  // namespace tfidf::neighbours
