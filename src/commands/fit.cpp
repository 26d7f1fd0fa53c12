#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/shared_options.hpp"

namespace tfidf {
namespace {

void run(Invocation& call) {
  fit_model(call.job, {{call.documents()}}, call.results.make_model_writer());
}

}  // namespace

Command fit_command() {
  return {
      .name = "fit",
      .section = Section::models,
      .synopsis = "tfidf fit [FILE...] -o MODEL",
      .summary = "count terms and save them as a model",
      .details =
          "The model holds exact counts and the term options. Weight options and limits are stored "
          "as defaults, which a later command may override.",
      .examples = {{"Learn what yesterday's logs looked like",
                    "tfidf fit -t logs app.log.1.gz -o usual.model"},
                   {"A small model, without the terms that only one document has",
                    "tfidf fit --min-df 2 --prune corpus.txt -o small.model"}},
      .essentials = {"output", "field", "tokenizer", "stop-words", "preset", "min-df", "prune"},
      .product = Product::model,
      .shared = {{document_options, grouping_options, term_options, weight_options, limit_options},
                 {"output", "prune"}},
      .tolerated = {.names = {"top", "keep-unseen", "id", "first-id"}},
      .own = {reworded(output_options(), "output",
                       "Write the model here, or to stdout for `-`; required")},
      .run = run,
  };
}

}  // namespace tfidf
