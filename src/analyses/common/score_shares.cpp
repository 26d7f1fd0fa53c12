#include "analyses/common/score_shares.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "output/shown_column.hpp"

namespace tfidf {
namespace {

/// Two, or as many as a smaller share needs to show its first digit.
int decimals_for(double share) {
  constexpr int most = 12;
  int decimals = 2;
  for (double least = 0.005; share != 0 && std::abs(share) < least && decimals < most; least /= 10)
    ++decimals;
  return decimals;
}

}  // namespace

void add_why_column(std::vector<ListingColumn>& columns) {
  const auto find = [&](std::string_view name) {
    return std::ranges::find(columns, name, &ListingColumn::name);
  };
  if (const auto field = find("why"); field != columns.end()) {
    field->name =
        unused_name("why", [&](std::string_view name) { return find(name) != columns.end(); });
  }
  columns.push_back({"why", ListingColumn::Kind::name});
}

std::string largest_shares(std::span<ScoreShare> shares) {
  constexpr std::size_t most_listed = 5;
  const std::span<ScoreShare> listed = shares.first(std::min(shares.size(), most_listed));
  std::ranges::partial_sort(shares, shares.begin() + std::ssize(listed),
                            [](const ScoreShare& a, const ScoreShare& b) {
                              return a.share != b.share ? a.share > b.share : a.term < b.term;
                            });
  std::string text;
  for (const auto& [term, share] : listed) {
    fmt::format_to(std::back_inserter(text), "{}{} {:.{}f}", text.empty() ? "" : ", ", term, share,
                   decimals_for(share));
  }
  return text;
}

}  // namespace tfidf
