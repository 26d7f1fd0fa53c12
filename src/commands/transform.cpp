#include "commands/common/command.hpp"
#include "commands/common/rows.hpp"
#include "commands/common/shared_options.hpp"
#include "pipeline/vectorizer_core.hpp"

namespace tfidf {
namespace {

void run(Invocation& call) {
  Reading reading = reading_for_rows(call);
  reading.sources.front().is_live = true;
  transform_documents(call.job, call.model, std::move(reading), *call.results.make_row_writer());
}

}  // namespace

Command transform_command() {
  return {
      .name = "transform",
      .section = Section::models,
      .synopsis = "tfidf transform --model MODEL [FILE...]",
      .summary = "weigh documents against a model",
      .details =
          "It makes one pass and writes rows as records arrive, so it can follow a live stream. "
          "Term options come from the model, and one that conflicts with it is refused.",
      .examples = {{"Weigh log lines as they are written",
                    "tail -f app.log | tfidf transform --model usual.model --keep-unseen -k 3"}},
      .essentials = {"model", "top", "keep-unseen", "field", "id", "show", "output"},
      .product = Product::rows,
      .needs_model = true,
      .shared = {{document_options, grouping_options, weight_options, limit_options, output_options,
                  row_options},
                 {"model", "keep-unseen"}},
      .tolerated = {{term_options}},
      .check = check_row_options,
      .run = run,
  };
}

}  // namespace tfidf
