#include "output/listings/log_overview.hpp"

#include <fmt/format.h>

#include <numeric>

#include "output/cells/counted.hpp"

namespace tfidf {

std::string LogTotals::size_and_span() const {
  std::string size = counted(std::reduce(records.begin(), records.end()), "record");
  if (first.empty()) return size;
  return first == last ? fmt::format("{} at {}", size, first)
                       : fmt::format("{} from {} to {}", size, first, last);
}

std::string LogTotals::levels() const {
  std::string text;
  for (std::size_t index = severity_count; index-- > 0;) {
    const auto severity = static_cast<Severity>(index);
    if (records[index] == 0 || severity == Severity::none) continue;
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", with_commas(records[index]),
                        name_of(severity));
  }
  const std::uint64_t others = records[static_cast<std::size_t>(Severity::none)];
  if (!text.empty() && others > 0) text += fmt::format(", {} with no level", with_commas(others));
  return text;
}

}  // namespace tfidf
