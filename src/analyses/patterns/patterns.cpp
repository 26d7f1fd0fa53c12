#include "analyses/patterns/patterns.hpp"

#include <string>
#include <utility>

#include "analyses/patterns/kind_finder.hpp"

namespace tfidf {
namespace {

/// Visits the kinds by falling count, and then by first line.
void rank_kinds(Job& job, const KindFinder& finder, std::size_t memory,
                const Visitor<std::string_view>& visit) {
  const StageTimer timer(job.monitor, "rank");
  RecordSorter by_count(memory / 2, job.temp);
  {
    RecordSorter by_line(memory / 2, job.temp);
    Buffer<char> scratch;
    finder.walk_kinds([&](const LineKind& kind) {
      by_line.add({kind.new_lines.first, kind.pack(scratch)});
    });
    by_line.sort();
    while (const auto item = by_line.next()) {
      check_stop(job.stop);
      by_count.add({~LineKind::unpack(item->bytes).count(), item->bytes});
    }
  }
  by_count.sort();
  while (const auto item = by_count.next()) visit(item->bytes);
}

}  // namespace

void find_patterns(Job& job, PatternRequest request) {
  const bool assigns = static_cast<bool>(request.report_assignments);
  const MemoryPlan plan =
      plan_memory(job, {.input = input_needs(request.origin, job.settings.input)});
  KindFinder finder(job, plan, assigns);
  {
    const Naming naming =
        may_hold_several_files(request.origin) ? Naming::file_and_line : Naming::number;
    Reader reader(std::move(request.origin), job.settings.input, request.fields, plan.read,
                  job.warn);
    finder.read(reader, naming, &LineKind::new_lines);
  }
  finder.find_kinds();

  const std::size_t share = finder.spare_memory() / 8;
  SpilledList listed(share, job.temp);
  SpilledNumbers number_of_kind(share, job.temp);
  std::uint64_t ranked = 0;
  rank_kinds(job, finder, 6 * share, [&](std::string_view kind) {
    if (++ranked <= request.top) listed.add(kind);
    if (assigns) number_of_kind.set(LineKind::unpack(kind).index, ranked);
  });
  listed.flush();

  job.monitor.phase = Phase::writing;
  const StageTimer timer(job.monitor, "write");
  request.report([&](const Visitor<Pattern>& visit) {
    std::uint64_t number = 0;
    listed.walk([&](std::string_view bytes) {
      const LineKind kind = LineKind::unpack(bytes);
      visit({++number, kind.count(), finder.first_line(kind.new_lines), kind.outline.spell()});
    });
  });
  if (!assigns) return;
  request.report_assignments([&](const Visitor<PatternAssignment>& visit) {
    finder.walk_lines([&](const ShownDocument& line, std::uint64_t kind) {
      visit({line, number_of_kind.get(kind)});
    });
  });
}

}  // namespace tfidf
