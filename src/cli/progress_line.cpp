#include "cli/progress_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "output/cells/counted.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

std::string as_clock_time(double seconds) {
  constexpr double longest = 1000 * 3600 - 1;
  const auto whole = static_cast<unsigned>(std::min(seconds + 0.5, longest));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

std::string progress_line(const ProgressSample& sample, std::size_t width) {
  const auto done = static_cast<double>(sample.bytes_done);
  const auto total = static_cast<double>(sample.bytes_total);
  const bool sized = total > 0 && done <= total;  // a file may grow while it is read
  const double rate = sample.seconds > 0 ? done / sample.seconds : 0;

  std::string share, bytes, documents, speed;
  std::string time = as_clock_time(sample.seconds);
  if (sized) share = fmt::format("{}%", static_cast<int>(100 * done / total));
  if (sized || done > 0) bytes = format_size(sample.bytes_done);
  if (sized) bytes += " of " + format_size(sample.bytes_total);
  if (sample.documents > 0) documents = counted(sample.documents, "document");
  if (rate > 0) speed = format_size(static_cast<std::uint64_t>(std::min(rate, 1e18))) + "/s";
  if (rate > 0 && sized) time = as_clock_time((total - done) / rate) + " left";

  std::string line;
  const auto fits = [&] {
    line = sample.activity;
    for (const std::string* part : {&share, &bytes, &documents, &speed, &time}) {
      if (!part->empty()) line.append("  ").append(*part);
    }
    return line.size() <= width;
  };
  for (std::string* spared : {&speed, &documents, &bytes, &time}) {
    if (fits()) return line;
    spared->clear();
  }
  return fits() ? line : line.substr(0, width);
}

}  // namespace tfidf
