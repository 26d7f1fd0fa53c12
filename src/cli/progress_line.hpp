#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace tfidf {

/// How far one phase of a run has come.
struct ProgressSample {
  std::string_view activity;
  std::uint64_t bytes_done = 0;
  std::uint64_t bytes_total = 0;  ///< 0 if unknown
  std::uint64_t documents = 0;
  double seconds = 0;
};

/// Such as "counting  45%  450 MiB of 1 GiB  3,200,000 documents  150 MiB/s  0:04 left". It is
/// ASCII, and what matters least is left out until it fits `width`.
std::string progress_line(const ProgressSample& sample, std::size_t width);

}  // namespace tfidf
