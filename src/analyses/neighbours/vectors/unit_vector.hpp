#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "support/prefetch.hpp"

namespace tfidf::neighbours {

/// A document's place in the input, from 0.
using DocumentRow = std::uint64_t;

/// A view of a document's weights, divided by their norm, and ordered from the rarest term to the
/// commonest. No weight is negative. The terms that no other document has are left out, because
/// they add nothing to a dot product, so the norm of what remains can be less than 1.
///
/// In memory it is a `Header`, the terms, padding to a multiple of eight bytes, and the weights.
class UnitVector {
 public:
  struct Header {
    DocumentRow document;
    std::uint32_t size;
    std::uint32_t hash;  ///< of the terms and the weights
  };

  static constexpr std::size_t bytes_for(std::size_t size) {
    return sizeof(Header) + size * sizeof(double) + (size + size % 2) * sizeof(std::uint32_t);
  }

  explicit UnitVector(const char* bytes) : header_(reinterpret_cast<const Header*>(bytes)) {}

  DocumentRow document() const { return header_->document; }
  std::uint32_t hash() const { return header_->hash; }
  std::size_t size() const { return header_->size; }

  std::span<const std::uint32_t> terms() const {
    return {reinterpret_cast<const std::uint32_t*>(header_ + 1), size()};
  }
  std::span<const double> weights() const {
    return {reinterpret_cast<const double*>(header_ + 1) + (size() + 1) / 2, size()};
  }
  std::string_view bytes() const {
    return {reinterpret_cast<const char*>(header_), bytes_for(size())};
  }

  bool has_same_weights(UnitVector other) const {
    return bytes().substr(sizeof(DocumentRow)) == other.bytes().substr(sizeof(DocumentRow));
  }

  void prefetch() const {
    constexpr int cache_lines = 3;
    for (int line = 0; line < cache_lines; ++line) {
      fetch_ahead(reinterpret_cast<const char*>(header_) + 64 * line);
    }
  }

 private:
  const Header* header_;
};

/// A score this close to --min-score counts as reaching it.
inline constexpr double score_tolerance = 1e-9;

/// A pair is skipped only if a bound on its score is this far below the bar, which is far more than
/// rounding can move either.
inline constexpr double bound_slack = 1e-6;

/// The *mass* of some weights is the sum of their squares. Weights with less than this mass cannot
/// give a score of `bar` with any vector.
inline double least_mass(double bar) {
  const double norm = std::max(bar - bound_slack, 0.0);
  return norm * norm;
}

/// A hash of a term, whose high bits are the good ones.
inline std::uint32_t spread(std::uint32_t term) {
  return term * 0x9e3779b1U;
}

}  // namespace tfidf::neighbours
