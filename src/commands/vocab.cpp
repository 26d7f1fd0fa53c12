#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/shared_options.hpp"
#include "output/listings/presentation.hpp"
#include "output/report/formula_text.hpp"

namespace tfidf {
namespace {

enum Column { term_column, df_column };

Presentation present_vocabulary(const Settings& settings) {
  return {.title = "The terms of a model",
          .explanation =
              "Each term has the number of documents that hold it (df), its count in "
              "all of them (total), and its idf. The commonest come first.",
          .formula = idf_text(settings.formula),
          .row_noun = "term",
          .bars = {df_column},
          .rank_by = df_column};
}

void run(Invocation& call) {
  list_vocabulary(call.job, *call.model, [&](const Walk<VocabularyEntry>& entries) {
    Listing listing = vocabulary_listing(entries);
    listing.present = [&] { return present_vocabulary(call.job.settings); };
    call.write(listing);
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
      .shared = {{weight_options, limit_options, output_options}, {"model"}},
      .tolerated = {{term_options}, {"norm", "k1", "b"}},
      .own = {reworded(weight_options(), "tf",
                       "Only `binary` matters here: it makes `--max-features` go by df")},
      .run = run,
  };
}

}  // namespace tfidf
