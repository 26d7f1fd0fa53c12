#pragma once

#include <array>
#include <cstdint>

namespace tfidf {

/// Of a group's `size` records, `count` hold a term, and so do `rest_count` of the others.
struct Contingency {
  std::uint64_t count = 0;
  std::uint64_t size = 0;
  std::uint64_t rest_count = 0;
  std::uint64_t rest_size = 0;

  bool operator==(const Contingency&) const = default;

  /// A quick test that G² is less than `score`, which may miss. Since ln x <= x - 1, G² is at most
  /// twice Pearson's chi-squared.
  bool surely_scores_below(double score) const {
    const auto real = [](std::uint64_t number) {
      return static_cast<double>(static_cast<std::int64_t>(number));
    };
    const double all = real(size + rest_size);
    const double holding = real(count + rest_count);
    const double determinant = real(count) * real(rest_size) - real(rest_count) * real(size);
    return 2 * all * determinant * determinant <
           score * real(size) * real(rest_size) * holding * (all - holding);
  }

  /// Whether count / size > rest_count / rest_size, exactly. With no rest it is not.
  bool favours_group() const {
    __extension__ using Wide = unsigned __int128;
    return Wide{count} * rest_size > Wide{rest_count} * size;
  }
};

/// G², for a table that favours the group.
double log_likelihood(const Contingency& table);

/// Remembers recent values of `log_likelihood`. Most terms are rare, so the same small tables come
/// again and again.
class LogLikelihoodCache {
 public:
  double operator()(const Contingency& table) {
    const std::uint64_t mixed = (table.count << 40) + (table.rest_count << 20) + table.size;
    Known& known = known_[mixed * 0x9e3779b97f4a7c15 >> (64 - index_bits)];
    if (known.table != table) known = {table, log_likelihood(table)};
    return known.score;
  }

 private:
  static constexpr int index_bits = 11;

  struct Known {
    Contingency table;
    double score = 0;
  };
  std::array<Known, 1 << index_bits> known_;
};

}  // namespace tfidf
