#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/shared_options.hpp"

namespace tfidf {
namespace {

void run(Invocation& call) {
  list_vocabulary(call.job, *call.model, [&](const Walk<VocabularyEntry>& entries) {
    call.write(vocabulary_listing(entries));
  });
}

}  // namespace

Command vocab_command() {
  return {
      .name = "vocab",
      .section = Section::models,
      .synopsis = "tfidf vocab --model MODEL",
      .summary = "list the terms of a model",
      .details =
          "Each line has a term, the number of documents that hold it, its total count and its "
          "idf.",
      .examples = {{"The terms that are in most documents",
                    "tfidf vocab --model all.model --min-df 50%"}},
      .essentials = {"model", "min-df", "max-df", "max-features", "output"},
      .operands = Operands::none,
      .needs_model = true,
      .outranks_file = true,
      .shared = {{weight_options, limit_options, output_options}, {"model"}},
      .tolerated = {{term_options}, {"norm", "k1", "b"}},
      .own = {reworded("tf", "Only `binary` matters here: it makes `--max-features` go by df")},
      .run = run,
  };
}

}  // namespace tfidf
