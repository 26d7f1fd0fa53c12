#include "analyses/analysis.hpp"
#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/usage.hpp"

namespace tfidf {
namespace {

constexpr int status_of_new_kinds = 3;

struct DiffArguments {
  bool exit_code = false;
};

void check_diff(Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands;
  require(arguments, paths.size() >= 2, "needs an old log and a new one");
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

void run_diff(Invocation& call) {
  const std::vector<std::string>& paths = call.arguments.operands;
  Request request = call.request();
  request.sources = {call.source({paths.begin(), paths.end() - 1}), call.source({paths.back()})};
  request.sources.back().is_live = call.arguments.get<DiffOptions>().follow;
  if (call.arguments.get<DiffArguments>().exit_code) {
    request.answer = [&](const Listing& changes) {
      // The status is set before a row is written, because the reader of the rows may leave.
      Listing watched = changes;
      watched.rows = [&](const Visitor<ListingRow>& visit) {
        changes.rows([&](ListingRow row) {
          if (text_in(row.front()) == "new") call.exit_status = status_of_new_kinds;
          visit(row);
        });
      };
      call.write(watched);
    };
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
              "The last file is compared with all the others. Each line has the change, the kind's "
              "count in the old logs and in the new one, and the number and text of its first "
              "line. `more` and `fewer` mean that its rate changed at least threefold, and not by "
              "chance.",
          .examples = {{"What changed since the good run", "tfidf diff good.log bad.log"},
                       {"An alert for each new kind of line",
                        "tail -F app.log | tfidf diff --follow app.log.1 -"}},
          .essentials = {"follow", "exit-code", "field", "record-start", "keep-pattern",
                         "ignore-pattern", "output"},
          .shared = {.names = {"show"}},
          .tolerated = {{term_options}, {"precision"}},
          .own = {{"follow", 0, "", into<&DiffOptions::follow>(),
                   "Write each new kind as soon as its first line arrives; NEW must be `-`"},
                  {"exit-code", 0, "", into<&DiffArguments::exit_code>(),
                   "End with status 3 if any kind is new"}},
          .check = check_diff,
          .run = run_diff,
      });
}

}  // namespace tfidf
