#include "analyses/analysis.hpp"
#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"

namespace tfidf {
namespace {

void take_query(Arguments& arguments) {
  if (arguments.has("queries")) return;
  require(arguments, !arguments.operands.empty(), "needs a query, or --queries");
  arguments.get<SearchOptions>().query = arguments.operands.front();
  arguments.operands.erase(arguments.operands.begin());
}

}  // namespace

Command search_command() {
  return for_analysis(
      search_analysis(),
      {
          .synopsis = "tfidf search QUERY [FILE...]",
          .summary = "find the best documents for a query",
          .details =
              "Each line has the query's number, a document's id, its score and its text. The "
              "score is the sum of the document's weights over the query's terms, repeats "
              "included; under `--norm l2` it is the cosine. Only documents that hold a query term "
              "are listed. Quotes in QUERY require a phrase. Documents that hold the whole of a "
              "word that the tokenizer cuts, such as `192.0.2.2`, come first.",
          .examples = {{"The ten best matches in a dump",
                        "tfidf search 'lost bag' tweets.jsonl.gz"},
                       {"A phrase, and what each word adds to the score",
                        "tfidf search '\"customer care\" phone' --explain tweets.csv"},
                       {"Many queries in one pass",
                        "tfidf search --queries questions.txt -k 3 faq.csv"}},
          .essentials = {"top", "queries", "field", "where", "tokenizer", "stem", "explain",
                         "output"},
          .records = RecordChoice::listed,
          .shared = {.names = {"show"}},
          .own = {{"queries", 0, "FILE", input_path(),
                   "Take a query from each line, in place of QUERY",
                   "A query's number is its line, and its quotes are plain text. The file is "
                   "UTF-8, or UTF-16 with a byte-order "
                   "mark."}},
          .check = take_query,
          .run = [](Invocation& call) { call.analyse(call.request("queries")); },
      });
}

}  // namespace tfidf
