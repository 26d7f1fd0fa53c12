#include "analyses/analysis.hpp"
#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"

namespace tfidf {

Command dedupe_command() {
  return for_analysis(
      dedupe_analysis(),
      {
          .synopsis = "tfidf dedupe [FILE...]",
          .summary = "keep one document of each set of near-duplicates",
          .details = "In input order, a document is dropped if its cosine with a kept one reaches "
                     "`--min-score`, and counts as a repeat of the earliest such. Equal texts with "
                     "no terms are repeats too. All other records are written as they came. On a "
                     "terminal, in a report and with `-O tsv`, each line instead has a kept "
                     "document's id, the number of documents that it stands for, and its text.",
          .examples = {{"Drop copied tweets, whatever their links",
                        "tfidf dedupe dump.jsonl -o clean.jsonl"},
                       {"Take a test set out of a training set",
                        "tfidf dedupe train.csv --to test.csv -o clean.csv"},
                       {"Also note which document each one repeats",
                        "tfidf dedupe --assignments repeats.tsv news.txt"}},
          .essentials = {"min-score", "to", "assignments", "field", "tokenizer", "output"},
          .records = RecordChoice::not_dropped,
          .shared = {.names = {"show"}},
          .tolerated = {.names = {"norm", "precision"}},
          .own = {{"assignments", 0, "FILE", output_file(),
                   "Write each document's id here, with that of the kept one that stands for it",
                   "There is a tab-separated line for each document that is not blank, in input "
                   "order."},
                  {"to", 0, "FILE", input_path(),
                   "Also drop each document that repeats one of this file",
                   "It has its own format, and `--where`, `--since` and `--until` do not apply to "
                   "it. In `--assignments`, no kept document stands for such a one."}},
          .run = [](Invocation& call) { call.analyse(call.request("to")); },
      });
}

}  // namespace tfidf
