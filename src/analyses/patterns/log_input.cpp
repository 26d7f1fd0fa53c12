#include "analyses/patterns/log_input.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "analyses/patterns/baseline.hpp"
#include "input/where/record_filter.hpp"
#include "support/error.hpp"
#include "support/size.hpp"
#include "support/storage/unpacked_file.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

void check_saved_patterns(std::string_view option, const std::vector<std::string>& saved,
                          const std::vector<std::string>& given) {
  if (std::ranges::is_permutation(saved, given)) return;
  if (saved.empty())
    fail<UnsuitedBaseline>("this baseline was saved without {}; leave it out, or save anew",
                           option);
  std::string options;
  for (const std::string& pattern : saved)
    options += fmt::format(" {} '{}'", option, printable(pattern));
  fail<UnsuitedBaseline>("this baseline was saved with{}; give the same, or save anew", options);
}

}  // namespace

LogInput::LogInput(Job& job, const Request& request) : job_(job), request_(request) {
  DocumentSources logs;
  for (DocumentSource source : with_locale(request.sources, job.settings.terms.locale)) {
    Parts& parts = parts_.emplace_back();
    if (auto* const paths = std::get_if<std::vector<std::string>>(&source.origin)) {
      std::vector<std::string> others;
      for (const std::string& path : *paths) {
        (is_baseline_file(path) ? parts.baselines : others).push_back(path);
      }
      *paths = std::move(others);
      if (!parts.baselines.empty()) source.start = nullptr;
      if (paths->empty() && !parts.baselines.empty()) continue;
    }
    parts.logs = logs.size();
    logs.push_back(std::move(source));
  }
  if (parts_.back().logs) logs.back().is_followed = request.values.get<DiffOptions>().follow;
  plan_ = plan_memory(job, {.input = input_needs(logs)});
  if (logs.empty()) return;
  const auto fields = log_field_requests(request.shown.requests(), logs.front().options);
  reader_.emplace(std::move(logs), fields, plan_.read, job.warn);
}

std::optional<std::string> LogInput::any_baseline() const {
  for (const Parts& parts : parts_) {
    if (!parts.baselines.empty()) return parts.baselines.front();
  }
  return std::nullopt;
}

LogReading LogInput::reading(std::size_t source, Naming naming) const {
  return {request_.sources[source].options, naming, request_.shown.requests().size()};
}

Reader& LogInput::reader_for(std::size_t source) {
  reader_->stop_after(*parts_[source].logs);
  return *reader_;
}

std::uint64_t LogInput::read(std::size_t source, const LogReading& reading, KindFinder& finder) {
  // A baseline knows each kind's level, so `diff` can test that. `patterns` keeps every kind,
  // because it may save them over the baseline.
  const InputOptions& options = reading.options;
  std::vector<RecordTest> level_tests;
  for (const std::string& spelling : options.where) {
    if (RecordTest test(spelling); reading.is_old && test.level) {
      test.field = 0;
      level_tests.push_back(std::move(test));
    }
  }
  for (const std::string& path : parts_[source].baselines) {
    read_saved(path, reading.is_old, level_tests, finder);
    if (options.where.size() == level_tests.size() && !options.since && !options.until) continue;
    job_.warn(
        fmt::format("{}: a baseline counts whole, whatever --where, --since and --until say{}",
                    printable(path), level_tests.empty() ? "" : " of anything but the level"));
  }
  const std::uint64_t timeless = parts_[source].logs ? finder.read(reader_for(source), reading) : 0;
  if (source + 1 == parts_.size()) reader_.reset();
  return timeless;
}

void LogInput::read_saved(const std::string& path, bool is_old,
                          std::span<const RecordTest> level_tests, KindFinder& finder) {
  const StageTimer timer(job_.monitor, "read baseline");
  const File file = File::open(path);
  SpillBuffer bytes(plan_.lanes_bytes / 2, job_.temp);
  UnpackedFile unpacked(file);
  std::string block(64 * kibibyte, '\0');
  for (auto part = unpacked.read(block); !part.empty(); part = unpacked.read(block)) {
    bytes.append(part);
  }
  const auto check_header = [&](const BaselineHeader& header) {
    check_saved_patterns("--keep-pattern", header.keep_patterns, job_.settings.terms.keep_patterns);
    check_saved_patterns("--ignore-pattern", header.ignore_patterns,
                         job_.settings.terms.ignore_patterns);
    if (header.revision == BaselineHeader::current_revision) return;
    job_.warn(
        fmt::format("{}: another release saved this baseline, so some of its kinds may look "
                    "new or gone; save it anew from the logs",
                    printable(path)));
  };
  RecordFilter filter(level_tests);
  filter.compare_levels();
  const auto add = [&](const SavedTemplate& saved) {
    check_stop(job_.stop);
    TestedValue level;
    if (const Severity severity = saved.line_template.record_class.severity;
        severity != Severity::none)
      level.text = name_of(severity);
    if (!filter.passes_fields({&level, 1}, /*broken=*/false)) return;
    LineKind kind{.line_template = saved.line_template, .open_places = saved.open_places};
    Occurrences& lines = is_old ? kind.old_lines : kind.new_lines;
    lines = {.count = saved.count, .times = saved.times};
    finder.add_saved(std::move(kind), saved.first_line);
  };
  const auto read = [&](std::uint64_t offset, std::size_t size, Buffer<char>& scratch) {
    return bytes.read(offset, size, scratch);
  };
  try {
    read_baseline(read, bytes.size(), check_header, add);
  } catch (const Malformed& flaw) {
    fail("{}: this baseline is damaged ({}); save it anew with `tfidf patterns --save`",
         printable(path), flaw.what());
  } catch (const UnsuitedBaseline& flaw) {
    fail("{}: {}", printable(path), flaw.what());
  }
}

}  // namespace tfidf
