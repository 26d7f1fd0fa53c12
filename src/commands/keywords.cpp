#include "analyses/analysis.hpp"
#include "analyses/keywords/keywords_purpose.hpp"
#include "commands/common/command.hpp"
#include "commands/common/shared_options.hpp"
#include "commands/common/usage.hpp"

namespace tfidf {

Command keywords_command() {
  return for_analysis(
      keywords_analysis(),
      {
          .synopsis = "tfidf keywords [FILE...]",
          .summary = "show the words that set each group or time window apart",
          .details =
              "Each line has the group, a term, its score, and the counts behind that: `count` of "
              "the "
              "group's `size` records hold the term, and `rest_count` of `rest_size` others. Only "
              "terms that are commoner in the group are listed. The limits on terms count records, "
              "and blank records are not counted.",
          .examples = {{"What each airline's customers talk about",
                        "tfidf keywords --group-by airline tweets.csv"},
                       {"Phrases, each with an example",
                        "tfidf keywords --group-by airline --ngrams 1-3 --show text tweets.csv"},
                       {"What is rising in a log",
                        "tfidf keywords --every 5m --against past app.log"}},
          .essentials = {"group-by", "every", "against", "top", "field", "ngrams", "output"},
          .shared = {.names = {"model", "show"}},
          .tolerated = {.names = {"id", "first-id"}},
          .own = {reworded(model_options(), "model",
                           "Compare each group with this model, from `fit` or `merge`"),
                  reworded(row_options(), "show",
                           "Add these fields of one typical record of the group that holds the "
                           "term; `text` is its text")},
          .check =
              [](Arguments& arguments) {
                arguments.get<KeywordsPurpose>().is_for_report = asks_for_report(arguments);
              },
      });
}

}  // namespace tfidf
