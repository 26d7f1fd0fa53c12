// Term counts in a plain map, as the reference for tables, runs and models.
#pragma once

#include <map>
#include <random>
#include <string>

#include "counts/model/model_file.hpp"

namespace tfidf::testing {

/// For each term, its df and total count.
using CountMap = std::map<std::string, std::pair<std::uint64_t, std::uint64_t>>;

inline TermWalk walk_of_map(const CountMap& counts) {
  return [&counts](const TermVisitor& visit) {
    for (const auto& [term, count] : counts) visit({term, count.first, count.second});
  };
}

inline CountMap collect(const TermWalk& walk) {
  CountMap counts;
  walk([&](const TermCount& count) {
    if (!counts.empty() && count.term <= counts.rbegin()->first) throw Error("out of order");
    counts[std::string(count.term)] = {count.df, count.total};
  });
  return counts;
}

/// One of `range` terms, low numbers more often. Some are long, share long starts, or end in NUL.
inline std::string random_term(std::mt19937& random, unsigned range) {
  const unsigned number = random() % (1 + random() % range);
  std::string digits = std::to_string(number / 4);
  switch (number % 4) {
    case 0:
      return digits;
    case 1:
      return digits + '\0';
    case 2:
      return "twelve_bytes" + digits;
    default:
      return std::string(50, 'x') + "é" + digits;
  }
}

inline std::string model_bytes(const ModelHeader& header, const CountMap& counts) {
  std::string bytes;
  TempSpace temp{"/no/such/directory"};
  write_model(header, walk_of_map(counts), temp, [&](std::string_view part) { bytes += part; });
  return bytes;
}

inline ModelFile model_in(std::string_view bytes) {
  const auto read = [bytes](std::uint64_t offset, std::size_t size, Buffer<char>& /*scratch*/) {
    return bytes.substr(offset, size);
  };
  return {"m.model", read, bytes.size(), std::size_t{64} << 20};
}

}  // namespace tfidf::testing
