#include "analyses/analysis.hpp"
#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/output_name.hpp"
#include "commands/common/shared_options.hpp"
#include "commands/common/usage.hpp"

namespace tfidf {

namespace {

void show_texts_to_people(Arguments& arguments) {
  show_text_in_report(arguments);
  std::vector<std::string>& shown = arguments.get<OutputArguments>().show;
  if (shown.empty() && asks_for_table(arguments)) shown.emplace_back("text");
}

}  // namespace

Command similar_command() {
  return for_analysis(
      similar_analysis(),
      {
          .synopsis = "tfidf similar [FILE...]",
          .summary = "list each document's nearest neighbours",
          .details = "Each line has a document's id, the id of a neighbour, and their cosine, "
                     "which is exact. "
                     "A neighbour shares at least one term. Documents come in input order, each "
                     "with its best "
                     "neighbour first. `--show` adds each field for both sides.",
          .examples = {{"Tweets that say nearly the same",
                        "tfidf similar --min-score 0.8 --show text tweets.jsonl"},
                       {"Match names to those of another list",
                        "tfidf similar --to known.txt --char-ngrams 3 -k 1 names.txt"}},
          .essentials = {"top", "min-score", "to", "field", "tokenizer", "char-ngrams", "explain",
                         "output"},
          .shared = {.names = {"show"}},
          .tolerated = {.names = {"norm"}},
          .own = {{"to", 0, "FILE", input_path(), "Seek the neighbours in this file instead",
                   "It has its own format but is otherwise read with the same options, and its "
                   "documents are numbered from 1. Document "
                   "frequencies are counted over both sides."}},
          .check = show_texts_to_people,
          .run = [](Invocation& call) { call.analyse(call.request("to")); },
      });
}

}  // namespace tfidf
