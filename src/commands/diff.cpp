#include "analyses/analysis.hpp"
#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/usage.hpp"

namespace tfidf {
namespace {

constexpr int status_of_alert = 3;

struct DiffArguments {
  bool exit_code = false;
};

void check_diff(Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands;
  if (arguments.get<DiffOptions>().at) return;
  require(arguments, paths.size() >= 2,
          "needs an old log and a new one, with - for stdin, or --at");
  require(arguments, std::ranges::count(paths, "-") <= 1, "can read only one log from stdin");
  if (!arguments.get<DiffOptions>().follow) return;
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

bool is_alert(ListingRow row) {
  enum Column { change_column = 0, level_column = 5 };
  const std::string_view change = text_in(row[change_column]);
  const std::string_view level = text_in(row[level_column]);
  return change == "new" || (change == "more" && (level == "error" || level == "fatal"));
}

/// The reader of the rows may leave at any time, so the status is set before they are written.
void write_with_status(Invocation& call, const Listing& changes) {
  const auto judge = [&](ListingRow row) {
    if (is_alert(row)) call.exit_status = status_of_alert;
  };
  if (!changes.live) {
    changes.rows(judge);
    return call.write(changes);
  }
  Listing watched = changes;
  watched.rows = [&](const Visitor<ListingRow>& visit) {
    changes.rows([&](ListingRow row) {
      judge(row);
      visit(row);
    });
  };
  call.write(watched);
}

void run_diff(Invocation& call) {
  const std::vector<std::string>& paths = call.arguments.operands;
  Request request = call.request();
  request.is_for_people = call.results.is_for_people();
  if (!call.arguments.get<DiffOptions>().at) {
    request.sources = {call.source({paths.begin(), paths.end() - 1}), call.source({paths.back()})};
    request.sources.back().is_live = call.arguments.get<DiffOptions>().follow;
  }
  if (call.arguments.get<DiffArguments>().exit_code) {
    request.answer = [&](const Listing& changes) { write_with_status(call, changes); };
  }
  call.analyse(request);
}

}  // namespace

Command diff_command() {
  return for_analysis(
      diff_analysis(),
      {
          .synopsis = "tfidf diff OLD... NEW",
          .summary = "show the kinds of lines that are new, more, fewer or gone",
          .details =
              "The last file is compared with all the others, which may be baselines from "
              "`patterns --save`. Each line has the change, the kind's count in the old logs and "
              "in the new one, the number and text of its first line, and its level. `more` and "
              "`fewer` mean that its rate changed at least threefold, and not by chance.",
          .examples = {{"What changed since the good run", "tfidf diff good.log bad.log"},
                       {"What changed at five past two",
                        "tfidf diff --at 2026-03-02T14:05 app.log"},
                       {"An alert for each new kind of line",
                        "tail -n0 -F app.log | tfidf diff --follow app.log.1 -"}},
          .essentials = {"at", "follow", "exit-code", "top", "ignore-pattern", "output"},
          .shared = {.names = {"show"}},
          .tolerated = {{term_options}, {"precision"}},
          .own =
              {{"follow", 0, "", into<&DiffOptions::follow>(),
                "Write each new kind as soon as its first line arrives; NEW must be `-`",
                "It never reports `more`, `fewer` or `gone`."},
               {"exit-code", 0, "", into<&DiffArguments::exit_code>(),
                "End with status 3 if a kind is new, or if one of level error or fatal is more"}},
          .check = check_diff,
          .run = run_diff,
      });
}

}  // namespace tfidf
