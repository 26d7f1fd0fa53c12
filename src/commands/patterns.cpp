#include "analyses/patterns/patterns.hpp"

#include <array>
#include <utility>

#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/log_options.hpp"
#include "commands/common/shown_fields.hpp"
#include "options/table/binding.hpp"
#include "output/listings/presentation.hpp"

namespace tfidf {
namespace {

struct PatternsArguments {
  std::uint64_t top = UINT64_MAX;
};

void check_patterns(Arguments& arguments) {
  if (arguments.get<PatternsArguments>().top == 0) fail<UsageError>("--top must be at least 1");
}

enum Column { pattern_column, count_column };

TextSpans holes_in(ListingRow row, std::size_t column) {
  constexpr std::string_view hole = "<*>";
  const std::string_view text = text_in(row[column]);
  TextSpans holes;
  for (std::size_t at = text.find(hole); at != std::string_view::npos;
       at = text.find(hole, at + hole.size())) {
    holes.push_back({at, at + hole.size()});
  }
  return holes;
}

Presentation present_patterns() {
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
          .marks = holes_in};
}

Listing pattern_listing(const Walk<Pattern>& found, const ShownFields& shown) {
  using Kind = ListingColumn::Kind;
  Listing listing{{{"pattern", Kind::integer},
                   {"count", Kind::integer},
                   {"doc", Kind::document},
                   {"template", Kind::text}}};
  shown.add_columns(listing.columns);
  listing.rows = [&](const Visitor<ListingRow>& visit) {
    std::vector<ListingValue> values;
    found([&](const Pattern& pattern) {
      values = {pattern.number, pattern.count, pattern.first_line.listed_id(), pattern.spelling};
      shown.add_values(values, pattern.first_line);
      visit(values);
    });
  };
  listing.present = present_patterns;
  return listing;
}

Listing pattern_assignment_listing(const Walk<PatternAssignment>& assignments) {
  using Kind = ListingColumn::Kind;
  return {{{"doc", Kind::document}, {"pattern", Kind::integer}},
          [&](const Visitor<ListingRow>& visit) {
            assignments([&](const PatternAssignment& one) {
              visit(std::array<ListingValue, 2>{one.line.listed_id(), one.pattern});
            });
          }};
}

void run_patterns(Invocation& call) {
  warn_of_unused_term_options(call);
  const ShownFields shown(call.arguments);
  PatternRequest request{
      call.documents, shown.requests(), call.arguments.get<PatternsArguments>().top,
      [&](const Walk<Pattern>& found) { call.write(pattern_listing(found, shown)); }};
  if (call.arguments.has("assignments")) {
    request.report_assignments = [&](const Walk<PatternAssignment>& assignments) {
      call.results.write(pattern_assignment_listing(assignments), "assignments");
    };
  }
  find_patterns(call.job, std::move(request));
}

}  // namespace

Command patterns_command() {
  return with_log_options({
      .name = "patterns",
      .synopsis = "tfidf patterns [FILE...]",
      .summary = "show the kinds of lines in a log, with counts",
      .details =
          "Each line has the pattern's number, its count, the id of its first line (`FILE:LINE` "
          "with several files), and its template, with `<*>` for what varies. The most frequent "
          "comes first.",
      .examples = {{"What a log consists of", "tfidf patterns app.log"},
                   {"The same for JSON logs", "tfidf patterns --field message app.jsonl"}},
      .essentials = {"top", "assignments", "field", "record-start", "keep-pattern",
                     "ignore-pattern", "output"},
      .own = {{"top", 'k', "K", into<&PatternsArguments::top>(),
               "Show only this many patterns (default: all)"},
              {"assignments", 0, "FILE", output_file(),
               "Also write each line's id and the number of its pattern"}},
      .check = check_patterns,
      .run = run_patterns,
  });
}

}  // namespace tfidf
