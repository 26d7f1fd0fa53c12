#include "cli/stats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <fstream>

#include "support/size.hpp"

namespace tfidf {
namespace {

/// Not from getrusage, whose figure includes the peak of the program that started this one.
std::uint64_t peak_resident_bytes() {
  constexpr std::string_view label = "VmHWM:";
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(label)) return std::strtoull(&line[label.size()], nullptr, 10) * kibibyte;
  }
  return 0;
}

std::string size_statistic(std::string_view name, std::uint64_t bytes) {
  return fmt::format("{}: {} ({})\n", name, bytes, format_size(bytes));
}

}  // namespace

ProcessCost measure_process(double wall_seconds) {
  return {wall_seconds, static_cast<double>(std::clock()) / CLOCKS_PER_SEC, peak_resident_bytes()};
}

std::string stats_report(const Monitor& monitor, const ProcessCost& cost) {
  std::string report =
      fmt::format("documents: {}\nterms: {}\nweights: {}\n", monitor.documents.load(),
                  monitor.terms.load(), monitor.weights.load());
  if (const std::string& names = monitor.stop_word_languages; !names.empty()) {
    const auto count = names == "none" ? 0 : std::ranges::count(names, ',') + 1;
    report += fmt::format("stop lists: {} ({})\n", count, names);
  }
  report += size_statistic("bytes", monitor.input_bytes);
  report += size_statistic("peak memory", cost.peak_memory);
  report += size_statistic("spill", monitor.spilled_bytes);
  report += fmt::format("threads: {}\nwall time: {:.3f} s\ncpu time: {:.3f} s\n",
                        monitor.threads.load(), cost.wall_seconds, cost.cpu_seconds);

  const auto percent = [&](double seconds) {
    return cost.cpu_seconds > 0 ? 100 * seconds / cost.cpu_seconds : 0;
  };
  double serial_seconds = 0;
  for (const Stage& stage : monitor.stages()) {
    const double seconds = static_cast<double>(stage.busy_nanoseconds) / 1e9;
    if (stage.serial) serial_seconds += seconds;
    report += fmt::format("stage {}{}: {:.3f} s ({:.1f}%)\n", stage.name,
                          stage.serial ? " (serial)" : "", seconds, percent(seconds));
  }
  return report + fmt::format("serial share: {:.1f}%\n", percent(serial_seconds));
}

}  // namespace tfidf
