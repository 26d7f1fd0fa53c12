// An index holds only the *prefix* of each vector: its rarest terms, up to where the weights that
// remain are too small to reach the threshold by themselves. If two vectors reach it, then the
// rarest term that they share lies in both prefixes. So the long lists of common words stay nearly
// empty. This is prefix filtering with L2 bounds, as in Anastasiu and Karypis's L2AP.
#pragma once

#include <cmath>
#include <cstdint>

#include "analyses/neighbours/vectors/unit_vector.hpp"

namespace tfidf::neighbours {

/// One term of one vector, with enough about the *rest* of the vector, its commoner terms, to rule
/// out most pairs without reading it.
struct Posting {
  /// The two norms are multiplied by this, and rounded up.
  static constexpr double scale = 65534;
  static std::uint16_t scaled(double norm) { return static_cast<std::uint16_t>(norm * scale + 1); }

  /// `rest_bits` is a Bloom filter of one word, in which each term sets the bit `bit_of(term)`.
  /// No term sets this bit.
  static constexpr unsigned unused_bit = 63;
  static unsigned bit_of(std::uint32_t term) {
    return spread(term) * std::uint64_t{unused_bit} >> 32;
  }

  std::uint64_t rest_bits;  ///< has the bit of each term of the rest
  std::uint32_t vector;     ///< counts from 0, in the order of adding
  std::uint16_t weight;
  std::uint16_t rest_norm;

  /// The sum of the squared weights of this term and the rest, times the square of `scale`.
  std::int64_t scaled_mass() const {
    return std::int64_t{weight} * weight + std::int64_t{rest_norm} * rest_norm;
  }
};

/// The number of terms in the vector's prefix.
inline std::size_t prefix_size(UnitVector vector, double threshold) {
  const double least = least_mass(threshold);
  double mass = 0;
  for (std::size_t size = vector.size(); size > 0; --size) {
    mass += vector.weights()[size - 1] * vector.weights()[size - 1];
    if (mass >= least) return size;
  }
  return 0;
}

/// Calls `visit(term, posting)` for each of the first `size` terms of the vector with this number.
template <class Visit>
void for_each_posting(UnitVector vector, std::uint32_t number, std::size_t size, Visit visit) {
  double rest_mass = 0;
  std::uint64_t bits = 0;
  for (std::size_t at = vector.size(); at-- > 0;) {
    const double weight = vector.weights()[at];
    const std::uint32_t term = vector.terms()[at];
    if (at < size) {
      visit(term,
            Posting{bits, number, Posting::scaled(weight), Posting::scaled(std::sqrt(rest_mass))});
    }
    rest_mass += weight * weight;
    bits |= std::uint64_t{1} << Posting::bit_of(term);
  }
}

}  // namespace tfidf::neighbours
