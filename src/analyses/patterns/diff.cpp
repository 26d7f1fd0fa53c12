// `diff`: what changed between the kinds of lines in two logs. docs/logs.md gives the method.
#include <algorithm>
#include <array>
#include <map>

#include "analyses/patterns/kind_finder.hpp"
#include "analyses/patterns/log_options.hpp"
#include "analyses/patterns/novelty.hpp"
#include "analyses/patterns/rate_change.hpp"
#include "output/cells/counted.hpp"

namespace tfidf {
namespace {

Naming naming_of(const DocumentSource& source) {
  if (names_file_and_line(source)) return Naming::file_and_line;
  return source.allows_line_names ? Naming::line : Naming::number;
}

std::string_view name_of(Change change) {
  static constexpr std::array<std::string_view, 4> names{"new", "more", "fewer", "gone"};
  return names[static_cast<std::size_t>(change)];
}

const Occurrences& shown_lines(const LineKind& kind) {
  return kind.new_lines.count > 0 ? kind.new_lines : kind.old_lines;
}

/// Lists the kinds by their change, and then in order of their first lines.
void list_changed_kinds(Job& job, const KindFinder& finder, double growth, Budget memory,
                        SpillList& listed) {
  RecordSorter sorter(memory, job.temp);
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

Presentation present_changes(const Walk<ListingRow>& rows) {
  enum Column { change_column, old_count_column, new_count_column };
  std::map<std::string_view, std::uint64_t> kinds;
  double largest_count = 0;
  rows([&](ListingRow row) {
    ++kinds[text_in(row[change_column])];
    largest_count = std::max(
        {largest_count, number_in(row[old_count_column]), number_in(row[new_count_column])});
  });
  return {.title = "What changed in the log",
          .explanation =
              "The last file is compared with the others. Lines that differ only in "
              "values such as times and ids are one kind, which is shown by its first "
              "line. Kinds that did not change are not listed.",
          .formula =
              "A kind is more or fewer if its rate changed at least threefold against that "
              "of the median kind, and G² ≥ 19.5, which chance reaches once in 100,000 times.",
          .row_noun = "changed kind",
          .group_noun = "",
          .input_noun = "line",
          .group_columns = {change_column},
          .heading =
              [kinds](ListingRow row) {
                const std::string_view change = text_in(row[change_column]);
                return GroupHeading{std::string(change), counted(kinds.at(change), "kind")};
              },
          .bars = {old_count_column, new_count_column},
          .full_bar = largest_count,
          .is_log = true};
}

void run_diff(Job& job, const Request& request) {
  warn_of_unused_term_options(job, request, "diff");
  const MemoryPlan plan = plan_memory(job, {.input = input_needs(request.sources)});
  KindFinder finder(job, plan, false);
  DocumentSources sources = with_locale(request.sources, job.settings.terms.locale);
  sources.back().is_followed = request.values.get<DiffOptions>().follow;
  Reader reader(std::move(sources), request.shown.requests(), plan.read, job.warn);
  reader.stop_after(0);
  finder.read(reader, naming_of(request.sources.front()), &LineKind::old_lines);
  reader.stop_after(1);
  const Naming new_naming = naming_of(request.sources.back());

  Listing listing = request.shown.listing({{"change", Kind::name},
                                           {"old_count", Kind::integer},
                                           {"new_count", Kind::integer},
                                           {"doc", Kind::document},
                                           {"text", Kind::text}});
  std::vector<ListingValue> values;
  const auto row_of = [&](Change change, std::uint64_t before, std::uint64_t after,
                          const ShownDocument& line) {
    return request.shown.row(values, {name_of(change), before, after, line.listed_id(), line.text},
                             line);
  };

  if (request.values.get<DiffOptions>().follow) {
    finder.find_kinds();
    Novelty novelty(job, finder);
    listing.live = true;
    listing.rows = [&](const Visitor<ListingRow>& visit) {
      const auto report_new_kinds = [&](MaskedBatch& batch) {
        for (std::size_t index = 0; index < batch.size(); ++index) {
          if (!novelty.is_first_of_new_kind(batch.masked_line(index).view())) continue;
          visit(row_of(Change::appeared, 0, 1, ShownDocument::from(batch.first_line(index))));
        }
      };
      scan_masked_lines(job, plan, reader,
                        {finder.mask_rules(), new_naming, false, report_new_kinds});
    };
    return request.answer(listing);
  }

  finder.read(reader, new_naming, &LineKind::new_lines);
  finder.find_kinds();
  const StageTimer timer(job.monitor, "compare");
  const double growth =
      typical_growth([&](const Visitor<LineKind>& visit) { finder.walk_kinds(visit); });
  const auto [for_listed, for_sorting] = finder.spare_memory().split(1, 1);
  SpillList listed(for_listed, job.temp);
  list_changed_kinds(job, finder, growth, for_sorting, listed);

  job.monitor.phase = Phase::writing;
  listing.present = [&] { return present_changes(listing.rows); };
  listing.rows = [&](const Visitor<ListingRow>& visit) {
    listed.for_each([&](std::string_view bytes) {
      const LineKind kind = LineKind::unpack(bytes);
      const std::uint64_t before = kind.old_lines.count;
      const std::uint64_t after = kind.new_lines.count;
      visit(row_of(*change_of(before, after, growth), before, after,
                   finder.first_line(shown_lines(kind))));
    });
  };
  request.answer(listing);
}

}  // namespace

const Analysis& diff_analysis() {
  static const Analysis analysis = with_log_options({
      .name = "diff",
      .check = [](OptionValues& /*values*/, bool /*has_model*/) {},
      .run = run_diff,
  });
  return analysis;
}

}  // namespace tfidf
