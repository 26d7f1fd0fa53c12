#include "weights/weigher.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tfidf {
namespace {

constexpr std::uint64_t tabulated_dfs = 8192;

}  // namespace

Weigher::Weigher(const Settings& settings, std::uint64_t documents, const Tally& tally)
    : formula_(settings.formula),
      top_(settings.top),
      documents_(static_cast<double>(documents)),
      mean_length_(documents > 0 ? static_cast<double>(tally.tokens) / documents_ : 0) {
  idf_by_df_.push_back(settings.keep_unseen           ? compute_idf(0.5)
                       : settings.terms.terms.empty() ? compute_idf(0)
                                                      : 0);
  for (std::uint64_t df = 1; df <= std::min(documents, tabulated_dfs); ++df) {
    idf_by_df_.push_back(compute_idf(static_cast<double>(df)));
  }
  // A deeper `HeaviestWeights` costs more for every cell, so a long top list gets no cutoff.
  weigh_ = !top_ || *top_ > 12 ? weighing_for<0>(formula_.tf)
           : *top_ > 5         ? weighing_for<12>(formula_.tf)
                               : weighing_for<5>(formula_.tf);
}

template <std::size_t depth>
Weigher::Weigh Weigher::weighing_for(Tf kind) {
  switch (kind) {
    case Tf::relative:
      return &Weigher::weigh_with<Tf::relative, depth>;
    case Tf::count:
      return &Weigher::weigh_with<Tf::count, depth>;
    case Tf::log:
      return &Weigher::weigh_with<Tf::log, depth>;
    case Tf::binary:
      return &Weigher::weigh_with<Tf::binary, depth>;
    case Tf::augmented:
      return &Weigher::weigh_with<Tf::augmented, depth>;
    case Tf::bm25:
      break;
  }
  return &Weigher::weigh_with<Tf::bm25, depth>;
}

double Weigher::logarithm(double value) const {
  if (formula_.log_base == LogBase::ten) return std::log10(value);
  return formula_.log_base == LogBase::two ? std::log2(value) : std::log(value);
}

double Weigher::compute_idf(double df) const {
  const double n = documents_;
  double idf = 1;
  switch (formula_.idf) {
    case Idf::plain:
      idf = logarithm(n / df);
      break;
    case Idf::smooth:
      idf = logarithm((1 + n) / (1 + df));
      break;
    case Idf::probabilistic:
      idf = logarithm(std::max(1.0, (n - df) / df));
      break;
    case Idf::bm25:
      idf = logarithm(1 + (n - df + 0.5) / (df + 0.5));
      break;
    case Idf::none:
      break;
  }
  return std::isfinite(idf) ? idf + formula_.idf_offset : 0;
}

/// `scale` is the row's largest count for `augmented`, and otherwise the sum of its counts.
template <Tf kind>
double Weigher::tf(double count, [[maybe_unused]] double scale) const {
  if constexpr (kind == Tf::relative) return count / scale;
  if constexpr (kind == Tf::log) return count == 1 ? 1 : 1 + logarithm(count);
  if constexpr (kind == Tf::binary) return 1;
  if constexpr (kind == Tf::augmented) return 0.5 + 0.5 * count / scale;
  if constexpr (kind == Tf::bm25) {
    // A model with no kept term has no mean length, and every document is then average.
    const double length = mean_length_ > 0 ? scale / mean_length_ : 1;
    return count / (count + formula_.k1 * (1 - formula_.b + formula_.b * length));
  }
  return count;
}

double Weigher::tf_of(std::uint64_t count, std::uint64_t length, std::uint64_t largest) const {
  const auto real = static_cast<double>(count);
  const auto scale = static_cast<double>(formula_.tf == Tf::augmented ? largest : length);
  switch (formula_.tf) {
    case Tf::relative:
      return tf<Tf::relative>(real, scale);
    case Tf::count:
      return tf<Tf::count>(real, scale);
    case Tf::log:
      return tf<Tf::log>(real, scale);
    case Tf::binary:
      return tf<Tf::binary>(real, scale);
    case Tf::augmented:
      return tf<Tf::augmented>(real, scale);
    case Tf::bm25:
      break;
  }
  return tf<Tf::bm25>(real, scale);
}

/// Sets each cell to tf times idf. Returns the row's norm, or 0 if rows are not normalised.
template <Tf kind, std::size_t depth>
inline double Weigher::weigh_row(std::span<Cell> cells, std::span<const BatchTerm> terms,
                                 HeaviestWeights<depth>& heaviest) const {
  double scale = 0;  // the compiler drops this loop for a tf that has no use for it
  for (const Cell& cell : cells) {
    scale = kind == Tf::augmented ? std::max(scale, cell.weight) : scale + cell.weight;
  }
  const bool l1 = formula_.norm == Norm::l1;
  double sum = 0;
  for (Cell& cell : cells) {
    const double weight = tf<kind>(cell.weight, scale) * terms[cell.term].idf;
    cell.weight = weight;
    heaviest.add(weight);
    sum += l1 ? std::abs(weight) : weight * weight;
  }
  return formula_.norm == Norm::none ? 0 : l1 ? sum : std::sqrt(sum);
}

// All rows are summed before any is divided, so the processor can overlap their square roots.
template <Tf kind, std::size_t depth>
void Weigher::weigh_with(std::span<std::span<Cell>> rows, std::span<const BatchTerm> terms) const {
  std::array<double, rows_at_once> norms, cutoffs;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    HeaviestWeights<depth> heaviest;
    norms[row] = weigh_row<kind>(rows[row], terms, heaviest);
    cutoffs[row] = heaviest.cutoff(top_.value_or(1));
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (const double norm = norms[row]; norm > 0) {
      for (Cell& cell : rows[row]) cell.weight /= norm;
    }
  }
  if (!top_) return;
  // The cutoffs are divided as the weights were. They stay valid, because dividing may make two
  // weights equal but never swaps them.
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (norms[row] > 0) cutoffs[row] /= norms[row];
  }
  keep_heaviest(rows, cutoffs, *top_, terms);
}

}  // namespace tfidf
