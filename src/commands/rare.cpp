#include "analyses/analysis.hpp"
#include "commands/common/command.hpp"
#include "commands/common/shared_options.hpp"

namespace tfidf {

Command rare_command() {
  return for_analysis(
      rare_analysis(),
      {
          .synopsis = "tfidf rare [--model MODEL] [FILE...]",
          .summary = "show the most unusual documents",
          .details = "Each line has the document's id (`FILE:LINE` with several files), its score, "
                     "the number of documents with the same set of terms, and its text. With a "
                     "model, rarity is judged by the model's counts.",
          .examples = {{"The 20 oddest lines of a log", "tfidf rare app.log"},
                       {"What is new since yesterday", "tfidf rare --model usual.model app.log"}},
          .essentials = {"top", "model", "field", "record-start", "tokenizer", "show", "output"},
          .records = RecordChoice::listed,
          .shared = {.names = {"model", "show"}},
          .tolerated = {.names = {"keep-unseen", "norm", "k1", "b"}},
          .own = {reworded(model_options(), "model",
                           "Judge rarity by this model, from `fit` or `merge`")},
      });
}

}  // namespace tfidf
