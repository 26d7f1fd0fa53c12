#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "counts/selection.hpp"
#include "options/settings.hpp"
#include "weights/heaviest.hpp"
#include "weights/row.hpp"

namespace tfidf {

/// Computes tf, idf and norms for one collection of documents. Thread-safe.
class Weigher {
 public:
  Weigher(const Settings& settings, std::uint64_t documents, const Tally& tally);

  /// A df of 0 gives the idf of a term that was never counted.
  double idf(std::uint64_t df) const {
    return df < idf_by_df_.size() ? idf_by_df_[df] : compute_idf(static_cast<double>(df));
  }

  /// The tf of a count, in a row whose counts have this sum and this maximum.
  double tf_of(std::uint64_t count, std::uint64_t length, std::uint64_t largest) const;

  static constexpr std::size_t rows_at_once = 64;

  /// Replaces the counts in the cells with weights, and applies --top. It takes 1 to `rows_at_once`
  /// rows. They must be adjacent in one array, and are moved so that they stay adjacent.
  void weigh(std::span<std::span<Cell>> rows, std::span<const BatchTerm> terms) const {
    (this->*weigh_)(rows, terms);
  }

 private:
  using Weigh = void (Weigher::*)(std::span<std::span<Cell>>, std::span<const BatchTerm>) const;

  template <std::size_t depth>
  static Weigh weighing_for(Tf kind);
  template <Tf kind, std::size_t depth>
  void weigh_with(std::span<std::span<Cell>> rows, std::span<const BatchTerm> terms) const;
  template <Tf kind, std::size_t depth>
  double weigh_row(std::span<Cell> cells, std::span<const BatchTerm> terms,
                   HeaviestWeights<depth>& heaviest) const;
  template <Tf kind>
  double tf(double count, double scale) const;
  double compute_idf(double df) const;
  double logarithm(double value) const;

  Formula formula_;
  std::optional<std::uint64_t> top_;
  double documents_;
  double mean_length_;
  std::vector<double> idf_by_df_;
  Weigh weigh_;
};

}  // namespace tfidf
