#include "analyses/patterns/saving.hpp"

#include <vector>

#include "analyses/patterns/baseline.hpp"
#include "output/cells/counted.hpp"

namespace tfidf {
namespace {

// A kind keeps its templates while they are few, so that later runs learn from them exactly as they
// would from the logs. Beyond this many, it is plain that the kind holds names.
constexpr std::size_t most_saved_of_kind = 32;
constexpr std::uint64_t most_saved_templates = 100'000;

}  // namespace

void save_baseline(Job& job, KindFinder& finder, const KindRanking& ranking, Budget memory,
                   const WriteBytes& write) {
  const StageTimer timer(job.monitor, "save baseline");
  RecordSorter by_kind(memory, job.temp);
  Buffer<char> scratch;
  finder.templates()([&](const LineKind& member) {
    const std::uint64_t number = ranking.number_of(finder.kind_of(member), scratch);
    by_kind.add({number, member.pack(scratch)});
  });
  by_kind.sort();

  const TermSettings& terms = job.settings.terms;
  BaselineWriter writer(
      write, {.keep_patterns = terms.keep_patterns, .ignore_patterns = terms.ignore_patterns});
  std::uint64_t saved = 0;
  const auto save = [&](const LineKind& one) {
    const Occurrences& lines = one.new_lines;
    writer.add({one.line_template, one.open_places, lines.count, lines.times,
                finder.first_line(lines.first).document});
    ++saved;
  };
  for (auto next = by_kind.next(); next;) {
    check_stop(job.stop);
    const std::uint64_t number = next->key;
    if (saved >= most_saved_templates) {
      job.warn(
          fmt::format("--save leaves out the {} with the fewest lines, which diff will call new",
                      counted(finder.kind_count() - number + 1, "kind")));
      break;
    }
    LineKind kind = ranking.kind(number, scratch);
    std::vector<LineKind> members;
    bool is_open = false;
    for (; next && next->key == number; next = by_kind.next()) {
      LineKind member = LineKind::unpack(next->bytes);
      widen_open_places(kind.open_places, open_places_for(kind.line_template, member.line_template,
                                                          member.open_places));
      is_open = is_open || !member.open_places.empty() || members.size() == most_saved_of_kind;
      if (!is_open) members.push_back(std::move(member));
    }
    if (is_open) members = {std::move(kind)};
    for (const LineKind& member : members) save(member);
  }
  writer.finish();
}

}  // namespace tfidf
