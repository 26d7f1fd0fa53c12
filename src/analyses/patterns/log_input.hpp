// The inputs of `patterns` and `diff`, which are logs and baselines in any mixture.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analyses/analysis.hpp"
#include "analyses/patterns/kind_finder.hpp"
#include "input/where/record_test.hpp"

namespace tfidf {

inline bool chooses_records(const InputOptions& options) {
  return !options.where.empty() || options.since || options.until;
}

class LogInput {
 public:
  /// Reads nothing yet. The arguments outlive this.
  LogInput(Job& job, const Request& request);

  const MemoryPlan& plan() const { return plan_; }

  /// The path of one of the baselines, or nothing if there are only logs.
  std::optional<std::string> any_baseline() const;

  bool has_only_logs(std::size_t source) const { return parts_[source].baselines.empty(); }

  /// How the logs of one of the request's sources are to be read.
  LogReading reading(std::size_t source, Naming naming) const;

  /// Gives the finder a source's baselines and then its logs. Take the sources in order. Returns
  /// how many records were left out for having no time.
  std::uint64_t read(std::size_t source, const LogReading& reading, KindFinder& finder);

  /// The reader, made ready for a source that has logs.
  Reader& reader_for(std::size_t source);

 private:
  struct Parts {
    std::vector<std::string> baselines;
    std::optional<std::size_t> logs;  ///< the index among the reader's sources
  };

  void read_saved(const std::string& path, bool is_old, std::span<const RecordTest> level_tests,
                  KindFinder& finder);

  Job& job_;
  const Request& request_;
  MemoryPlan plan_;
  std::vector<Parts> parts_;
  std::optional<Reader> reader_;
};

}  // namespace tfidf
