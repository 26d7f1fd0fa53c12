#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "analyses/analysis.hpp"

namespace tfidf::testing {

/// A row of a listing, with each value as text. A score reads back as the same number.
struct KeptRow : std::vector<std::string> {
  std::uint64_t integer(std::size_t column) const { return std::stoull(at(column)); }
  double score(std::size_t column) const { return std::stod(at(column)); }
  std::string line() const { return fmt::format("{}", fmt::join(begin(), end(), " ")); }
};

struct Answer {
  std::vector<KeptRow> rows;
  std::vector<KeptRow> assignments;
  std::size_t parts = 0;
};

inline std::vector<KeptRow> kept_rows(const Listing& listing) {
  // A table walks the rows twice.
  if (!listing.live) listing.rows([](ListingRow /*row*/) {});
  std::vector<KeptRow> rows;
  listing.rows([&](ListingRow row) {
    KeptRow& kept = rows.emplace_back();
    for (const ListingValue& value : row) {
      const bool is_text = std::holds_alternative<std::string_view>(value);
      kept.push_back(is_text ? std::string(text_in(value)) : fmt::format("{}", number_in(value)));
    }
  });
  return rows;
}

/// Runs an analysis with the job's settings, and its own options as they are given.
template <class Own>
Answer answer_of(Job& job, const Analysis& analysis, const Own& own,
                 const std::vector<Origin>& inputs) {
  OptionValues values;
  values.get<Own>() = own;
  Answer answer;
  Request request{values};
  for (const Origin& input : inputs) request.sources.push_back({input, job.settings.input});
  request.answer = [&](const Listing& listing) {
    answer.rows = kept_rows(listing);
    if (listing.parts) listing.parts([&](const auto& some) { answer.parts += some.count; });
  };
  request.assignments = [&](const Listing& listing) { answer.assignments = kept_rows(listing); };
  analysis.run(job, request);
  return answer;
}

}  // namespace tfidf::testing
