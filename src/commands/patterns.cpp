#include "analyses/analysis.hpp"
#include "commands/common/command.hpp"

namespace tfidf {

Command patterns_command() {
  return for_analysis(
      patterns_analysis(),
      {
          .synopsis = "tfidf patterns [FILE...]",
          .summary = "show the kinds of lines in a log, with counts",
          .details = "Each line has the pattern's number, its count, the id of its first line "
                     "(`FILE:LINE` "
                     "with several files), and its template, with `<*>` for what varies. The most "
                     "frequent "
                     "comes first.",
          .examples = {{"What a log consists of", "tfidf patterns app.log"},
                       {"The same for JSON logs", "tfidf patterns --field message app.jsonl"}},
          .essentials = {"top", "assignments", "field", "record-start", "keep-pattern",
                         "ignore-pattern", "output"},
          .shared = {.names = {"show"}},
          .tolerated = {{term_options}, {"precision"}},
          .own = {{"assignments", 0, "FILE", output_file(),
                   "Also write each line's id and the number of its pattern"}},
      });
}

}  // namespace tfidf
