#include "analyses/keywords/scores.hpp"

#include <algorithm>
#include <cmath>

namespace tfidf {

// In each cell, O/E - 1 is plus or minus the table's determinant over the product of the cell's
// margins. Taking log1p of that keeps the digits that ln(O/E) would lose in a large corpus.
double log_likelihood(const Contingency& table) {
  __extension__ using Wide = unsigned __int128;
  const auto real = [](std::uint64_t number) { return static_cast<double>(number); };
  const auto determinant = static_cast<double>(Wide{table.count} * table.rest_size -
                                               Wide{table.rest_count} * table.size);
  const auto cell = [&](std::uint64_t observed, double signed_margins) {
    return observed == 0 ? 0 : real(observed) * std::log1p(determinant / signed_margins);
  };
  const std::uint64_t lacking = table.size - table.count;
  const std::uint64_t rest_lacking = table.rest_size - table.rest_count;
  const double all_holding = real(table.count) + real(table.rest_count);
  const double all_lacking = real(lacking) + real(rest_lacking);
  const double sum = cell(table.count, real(table.size) * all_holding) +
                     cell(lacking, -real(table.size) * all_lacking) +
                     cell(table.rest_count, -real(table.rest_size) * all_holding) +
                     cell(rest_lacking, real(table.rest_size) * all_lacking);
  return std::max(2 * sum, 0.0);
}

}  // namespace tfidf
