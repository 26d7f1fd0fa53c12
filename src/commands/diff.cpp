#include "analyses/patterns/diff.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <variant>

#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/log_options.hpp"
#include "commands/common/shown_fields.hpp"
#include "commands/common/usage.hpp"
#include "options/table/binding.hpp"
#include "output/cells/counted.hpp"
#include "output/listings/presentation.hpp"

namespace tfidf {
namespace {

constexpr int status_of_new_kinds = 3;

struct DiffArguments {
  bool follow = false;
  bool exit_code = false;
};

std::string_view name_of(Change change) {
  static constexpr std::array<std::string_view, 4> names{"new", "more", "fewer", "gone"};
  return names[static_cast<std::size_t>(change)];
}

void check_diff(Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands;
  require(arguments, paths.size() >= 2, "needs an old log and a new one");
  require(arguments, std::ranges::count(paths, "-") <= 1, "can read only one log from stdin");
  if (!arguments.get<DiffArguments>().follow) return;
  if (paths.back() != "-") {
    fail<UsageError>(
        "--follow reads the new log from stdin: tail -F NEW | tfidf diff --follow OLD -");
  }
  if (asks_for_report(arguments)) {
    fail<UsageError>(
        "a report is written when the input ends, so --follow cannot make one; remove it, or "
        "choose -O jsonl");
  }
}

enum Column { change_column, old_count_column, new_count_column };

Presentation present_changes(const Walk<ChangedKind>& found) {
  std::map<std::string_view, std::uint64_t> kinds;
  std::uint64_t largest_count = 0;
  found([&](const ChangedKind& kind) {
    ++kinds[name_of(kind.change)];
    largest_count = std::max({largest_count, kind.old_count, kind.new_count});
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
          .full_bar = static_cast<double>(largest_count),
          .is_log = true};
}

Listing change_listing(const Walk<ChangedKind>& found, const ShownFields& shown) {
  using Kind = ListingColumn::Kind;
  Listing listing{{{"change", Kind::name},
                   {"old_count", Kind::integer},
                   {"new_count", Kind::integer},
                   {"doc", Kind::document},
                   {"text", Kind::text}}};
  shown.add_columns(listing.columns);
  listing.rows = [&](const Visitor<ListingRow>& visit) {
    std::vector<ListingValue> values;
    found([&](const ChangedKind& kind) {
      values = {name_of(kind.change), kind.old_count, kind.new_count, kind.first_line.listed_id(),
                kind.first_line.text};
      shown.add_values(values, kind.first_line);
      visit(values);
    });
  };
  return listing;
}

void run_diff(Invocation& call) {
  warn_of_unused_term_options(call);
  const auto& own = call.arguments.get<DiffArguments>();
  const ShownFields shown(call.arguments);
  const auto& paths = std::get<std::vector<std::string>>(call.documents);
  const auto write = [&](const Walk<ChangedKind>& found) {
    // The status is set before a row is written, because the reader of the rows may leave.
    const Walk<ChangedKind> watched = [&](const Visitor<ChangedKind>& visit) {
      found([&](const ChangedKind& kind) {
        if (own.exit_code && kind.change == Change::appeared)
          call.exit_status = status_of_new_kinds;
        visit(kind);
      });
    };
    Listing listing = change_listing(watched, shown);
    listing.live = own.follow;
    if (!listing.live) listing.present = [&] { return present_changes(found); };
    call.write(listing);
  };
  const auto compare = own.follow ? follow_log : diff_logs;
  compare(call.job, {std::vector(paths.begin(), paths.end() - 1), std::vector{paths.back()},
                     shown.requests(), write});
}

}  // namespace

Command diff_command() {
  return with_log_options({
      .name = "diff",
      .synopsis = "tfidf diff OLD... NEW",
      .summary = "show the kinds of lines that are new, more, fewer or gone",
      .details =
          "The last file is compared with all the others. Each line has the change, the kind's "
          "count in the old logs and in the new one, and the number and text of its first line. "
          "`more` and `fewer` mean that its rate changed at least threefold, and not by chance.",
      .examples = {{"What changed since the good run", "tfidf diff good.log bad.log"},
                   {"An alert for each new kind of line",
                    "tail -F app.log | tfidf diff --follow app.log.1 -"}},
      .essentials = {"follow", "exit-code", "field", "record-start", "keep-pattern",
                     "ignore-pattern", "output"},
      .own = {{"follow", 0, "", into<&DiffArguments::follow>(),
               "Write each new kind as soon as its first line arrives; NEW must be `-`"},
              {"exit-code", 0, "", into<&DiffArguments::exit_code>(),
               "End with status 3 if any kind is new"}},
      .check = check_diff,
      .run = run_diff,
  });
}

}  // namespace tfidf
