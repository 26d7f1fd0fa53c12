#include "analyses/analysis.hpp"
#include "commands/common/command.hpp"

namespace tfidf {

Command dedupe_command() {
  return for_analysis(
      dedupe_analysis(),
      {
          .synopsis = "tfidf dedupe [FILE...]",
          .summary = "keep one document of each set of near-duplicates",
          .details =
              "In input order, a document is dropped if its cosine with a kept one reaches "
              "`--min-score`, and counts as a repeat of the earliest such. Each line has a kept "
              "document's id, the number of documents that it stands for, and its text. A document "
              "with no terms is kept, and a blank one is left out.",
          .examples = {{"Drop copied tweets, whatever their links", "tfidf dedupe dump.jsonl"},
                       {"Also note which document each one repeats",
                        "tfidf dedupe --assignments repeats.tsv news.txt"}},
          .essentials = {"min-score", "assignments", "field", "tokenizer", "show", "output"},
          .shared = {.names = {"show"}},
          .tolerated = {.names = {"norm", "precision"}},
          .own = {{"assignments", 0, "FILE", output_file(),
                   "Write each document's id here, with that of the kept one that stands for it",
                   "There is a tab-separated line for each document that is not blank, in input "
                   "order."}},
      });
}

}  // namespace tfidf
