#include "analyses/analysis.hpp"
#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"

namespace tfidf {
namespace {

void run_patterns_command(Invocation& call) {
  Request request = call.request();
  request.is_for_people = call.results.is_for_people();
  if (call.arguments.has("save")) request.save = call.results.make_byte_writer("save");
  call.analyse(request);
}

}  // namespace

Command patterns_command() {
  return for_analysis(
      patterns_analysis(),
      {
          .synopsis = "tfidf patterns [FILE...]",
          .summary = "show the kinds of lines in a log, with counts",
          .details = "Each line has the pattern's number, its count, the id of its first line "
                     "(`FILE:LINE` with several files), its template with `<*>` for what varies, "
                     "its level, and its first and last time. The most frequent comes first, but "
                     "a table or report starts with the errors.",
          .examples = {{"What a log consists of", "tfidf patterns app.log"},
                       {"What varies in the second pattern",
                        "tfidf patterns --pattern 2 --values app.log"},
                       {"Its raw records", "tfidf patterns --pattern 2 -O records app.log"},
                       {"A baseline for `diff`", "tfidf patterns app.log.1 --save usual"}},
          .essentials = {"top", "pattern", "values", "save", "keep-pattern", "output"},
          .records = RecordChoice::assigned,
          .shared = {.names = {"show"}},
          .tolerated = {{term_options}, {"precision"}},
          .own = {{"assignments", 0, "FILE", output_file(),
                   "Also write each line's id and the number of its pattern"}},
          .run = run_patterns_command,
      });
}

}  // namespace tfidf
