#include "analyses/patterns/diff.hpp"

#include <memory>
#include <optional>
#include <utility>

#include "analyses/patterns/kind_finder.hpp"
#include "analyses/patterns/novelty.hpp"
#include "analyses/patterns/rate_change.hpp"

namespace tfidf {
namespace {

Naming naming_by_line(const Origin& origin) {
  return may_hold_several_files(origin) ? Naming::file_and_line : Naming::line;
}

/// What both ways to compare start with: the old log has been read, and the new one can be.
struct LogPair {
  LogPair(Job& job, DiffRequest& request)
      : plan(plan_memory(job, {.input = input_needs(request.old_log, job.settings.input) |
                                        input_needs(request.new_log, job.settings.input)})),
        finder(job, plan, false),
        new_naming(naming_by_line(request.new_log)) {
    const auto open = [&](Origin& origin) {
      return std::make_unique<Reader>(std::move(origin), job.settings.input, request.fields,
                                      plan.read, job.warn);
    };
    const Naming old_naming = naming_by_line(request.old_log);
    const std::unique_ptr<Reader> old_reader = open(request.old_log);
    new_reader = open(request.new_log);  // so that a wrong path fails before the long wait
    old_reader->continue_in(*new_reader);
    finder.read(*old_reader, old_naming, &LineKind::old_lines);
  }

  MemoryPlan plan;
  KindFinder finder;
  Naming new_naming;
  std::unique_ptr<Reader> new_reader;
};

const Occurrences& shown_lines(const LineKind& kind) {
  return kind.new_lines.count > 0 ? kind.new_lines : kind.old_lines;
}

void list_changed_kinds(Job& job, const KindFinder& finder, double growth, SpilledList& listed) {
  RecordSorter sorter(finder.spare_memory() / 2, job.temp);
  Buffer<char> scratch;
  finder.walk_kinds([&](const LineKind& kind) {
    check_stop(job.stop);
    const auto change = change_of(kind.old_lines.count, kind.new_lines.count, growth);
    if (!change) return;
    constexpr int change_shift = 62;
    sorter.add({static_cast<std::uint64_t>(*change) << change_shift | shown_lines(kind).first,
                LineKind{kind.index, kind.old_lines, kind.new_lines}.pack(scratch)});
  });
  sorter.sort();
  while (const auto item = sorter.next()) listed.add(item->bytes);
  listed.flush();
}

}  // namespace

void diff_logs(Job& job, DiffRequest request) {
  LogPair logs(job, request);
  KindFinder& finder = logs.finder;
  finder.read(*logs.new_reader, logs.new_naming, &LineKind::new_lines);
  logs.new_reader.reset();
  finder.find_kinds();

  const StageTimer timer(job.monitor, "compare");
  const double growth =
      typical_growth([&](const Visitor<LineKind>& visit) { finder.walk_kinds(visit); });
  SpilledList listed(finder.spare_memory() / 2, job.temp);
  list_changed_kinds(job, finder, growth, listed);

  job.monitor.phase = Phase::writing;
  request.report([&](const Visitor<ChangedKind>& visit) {
    listed.walk([&](std::string_view bytes) {
      const LineKind kind = LineKind::unpack(bytes);
      const std::uint64_t old_count = kind.old_lines.count;
      const std::uint64_t new_count = kind.new_lines.count;
      visit({*change_of(old_count, new_count, growth), old_count, new_count,
             finder.first_line(shown_lines(kind))});
    });
  });
}

void follow_log(Job& job, DiffRequest request) {
  LogPair logs(job, request);
  logs.finder.find_kinds();
  Novelty novelty(job, logs.finder);
  request.report([&](const Visitor<ChangedKind>& visit) {
    const auto report_new_kinds = [&](SignatureBatch& batch) {
      for (std::size_t index = 0; index < batch.size(); ++index) {
        if (!novelty.is_first_of_new_kind(batch.signature(index).view())) continue;
        Unpacker line(batch.first_line(index));
        visit({Change::appeared, 0, 1, ShownDocument::take(line)});
      }
    };
    scan_signatures(job, logs.plan, *logs.new_reader,
                    {logs.finder.signature_rules(), logs.new_naming, false, report_new_kinds});
  });
}

}  // namespace tfidf
