#include "analyses/patterns/ranking.hpp"

#include "support/storage/record_sorter.hpp"

namespace tfidf {

KindRanking::KindRanking(Job& job, const Walk<LineKind>& kinds, Budget memory, Budget for_sorting)
    : kinds_(memory.split(1, 1)[0], job.temp), numbers_(memory.split(1, 1)[1], job.temp) {
  const StageTimer timer(job.monitor, "rank");
  RecordSorter by_count(for_sorting.take_one_in(2), job.temp);
  {
    RecordSorter by_line(for_sorting, job.temp);
    Buffer<char> scratch;
    kinds([&](const LineKind& kind) { by_line.add({kind.new_lines.first, kind.pack(scratch)}); });
    by_line.sort();
    while (const auto item = by_line.next()) {
      check_stop(job.stop);
      by_count.add({~LineKind::unpack(item->bytes).count(), item->bytes});
    }
  }
  by_count.sort();
  while (const auto item = by_count.next()) {
    numbers_.set(LineKind::unpack(item->bytes).index, kinds_.add(item->bytes) + 1);
  }
  kinds_.flush();
  numbers_.flush();
}

void KindRanking::walk(const std::function<void(std::uint64_t, const LineKind&)>& visit) const {
  std::uint64_t number = 0;
  kinds_.for_each([&](std::string_view bytes) { visit(++number, LineKind::unpack(bytes)); });
}

}  // namespace tfidf
