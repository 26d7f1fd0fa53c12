// `patterns`: the kinds of lines in a log. docs/logs.md gives the method.

#include <array>

#include "analyses/patterns/kind_finder.hpp"
#include "analyses/patterns/log_options.hpp"

namespace tfidf {
namespace {

/// Visits the kinds by falling count, and then by first line.
void rank_kinds(Job& job, const KindFinder& finder, Budget memory,
                const Visitor<std::string_view>& visit) {
  const StageTimer timer(job.monitor, "rank");
  RecordSorter by_count(memory.take_one_in(2), job.temp);
  {
    RecordSorter by_line(memory, job.temp);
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

TextSpans variables_in(ListingRow row, std::size_t column) {
  constexpr std::string_view variable = "<*>";
  const std::string_view text = text_in(row[column]);
  TextSpans variables;
  for (std::size_t at = text.find(variable); at != std::string_view::npos;
       at = text.find(variable, at + variable.size())) {
    variables.push_back({at, at + variable.size()});
  }
  return variables;
}

Presentation present_patterns() {
  constexpr std::size_t count_column = 1;
  return {.title = "The kinds of lines",
          .explanation =
              "A pattern is what one print statement writes, with <*> for what varies. "
              "Each has its count of lines, and doc is the first of them.",
          .formula =
              "Lines are one kind if they have the same words. Numbers, paths, dates and "
              "words that take many forms in one place count as values, and not as words.",
          .row_noun = "pattern",
          .input_noun = "line",
          .bars = {count_column},
          .is_log = true,
          .marks = variables_in};
}

void run_patterns(Job& job, const Request& request) {
  warn_of_unused_term_options(job, request, "patterns");
  const MemoryPlan plan = plan_memory(job, {.input = input_needs(request.sources)});
  KindFinder finder(job, plan, static_cast<bool>(request.assignments));
  {
    Reader reader(with_locale(request.sources, job.settings.terms.locale), request.shown.requests(),
                  plan.read, job.warn);
    const bool by_file = names_file_and_line(request.sources.front());
    finder.read(reader, by_file ? Naming::file_and_line : Naming::number, &LineKind::new_lines);
  }
  finder.find_kinds();

  const auto [for_listed, for_numbers, for_ranking] = finder.spare_memory().split(1, 1, 6);
  SpillList listed(for_listed, job.temp);
  SpillArray<std::uint64_t> number_of_kind(for_numbers, job.temp);
  const std::uint64_t top = request.values.get<PatternsOptions>().top;
  std::uint64_t ranked = 0;
  rank_kinds(job, finder, for_ranking, [&](std::string_view kind) {
    if (++ranked <= top) listed.add(kind);
    if (request.assignments) number_of_kind.set(LineKind::unpack(kind).index, ranked);
  });
  listed.flush();
  number_of_kind.flush();

  job.monitor.phase = Phase::writing;
  const StageTimer timer(job.monitor, "write");
  Listing listing = request.shown.listing({{"pattern", Kind::integer},
                                           {"count", Kind::integer},
                                           {"doc", Kind::document},
                                           {"template", Kind::text}});
  listing.present = present_patterns;
  listing.rows = [&](const Visitor<ListingRow>& visit) {
    std::uint64_t number = 0;
    std::vector<ListingValue> values;
    listed.for_each([&](std::string_view bytes) {
      const LineKind kind = LineKind::unpack(bytes);
      const ShownDocument line = finder.first_line(kind.new_lines);
      visit(request.shown.row(
          values, {++number, kind.count(), line.listed_id(), kind.line_template.spell()}, line));
    });
  };
  request.answer(listing);
  if (!request.assignments) return;
  const auto assignments = [&](const Visitor<ListingRow>& visit) {
    Buffer<char> scratch;
    finder.walk_lines([&](const ShownDocument& line, std::uint64_t kind) {
      visit(std::array<ListingValue, 2>{line.listed_id(), number_of_kind.get(kind, scratch)});
    });
  };
  request.assignments({{{"doc", Kind::document}, {"pattern", Kind::integer}}, assignments});
}

}  // namespace

const Analysis& patterns_analysis() {
  static const Analysis analysis = with_log_options({
      .name = "patterns",
      .own = {{"top", 'k', "K", into<&PatternsOptions::top>(),
               "Show only this many patterns (default: all)"}},
      .check = [](OptionValues& values,
                  bool /*has_model*/) { check_top(values.get<PatternsOptions>().top); },
      .run = run_patterns,
  });
  return analysis;
}

}  // namespace tfidf
