#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "counts/selection.hpp"
#include "options/settings.hpp"
#include "weights/row.hpp"

namespace tfidf {

/// The formulas, for one collection of documents. Thread-safe.
class Weigher {
 public:
  Weigher(const Settings& settings, std::uint64_t documents, const Tally& tally);

  /// At df 0, it is that of a term that was never counted.
  double idf(std::uint64_t df) const {
    return df < idf_by_df_.size() ? idf_by_df_[df] : compute_idf(static_cast<double>(df));
  }

  /// Takes cells that hold counts, leaves weights in them, and returns those to be written.
  std::span<Cell> weigh(std::span<Cell> cells, std::span<const BatchTerm> terms) const {
    return (this->*weigh_)(cells, terms);
  }

 private:
  template <Tf kind>
  std::span<Cell> weigh_with(std::span<Cell> cells, std::span<const BatchTerm> terms) const;
  template <Tf kind>
  double tf(double count, double scale) const;
  double compute_idf(double df) const;
  double logarithm(double value) const;

  Formula formula_;
  std::optional<std::uint64_t> top_;
  double documents_;
  double mean_length_;
  std::vector<double> idf_by_df_;
  std::span<Cell> (Weigher::*weigh_)(std::span<Cell>, std::span<const BatchTerm>) const;
};

}  // namespace tfidf
