#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/shared_options.hpp"

namespace tfidf {
namespace {

void check(Arguments& arguments) {
  require(arguments, !arguments.operands.empty(), "needs the models to add up");
}

void run(Invocation& call) {
  const std::vector<std::string>& paths = call.arguments.operands;
  const auto open_other = [&](std::size_t index) {
    return open_model(paths.at(index + 1), call.job.settings.resources);
  };
  merge_models(call.job, call.arguments.options, *call.model, paths.size() - 1, open_other,
               call.results.make_model_writer());
}

}  // namespace

Command merge_command() {
  return {
      .name = "merge",
      .section = Section::models,
      .synopsis = "tfidf merge MODEL... -o MODEL",
      .summary = "add up several models",
      .details =
          "In any order, the result is byte for byte the model that one `fit` of all the documents "
          "would give. The models need the same term options, and must not be grouped or pruned. "
          "Where their defaults differ, give the option to use.",
      .examples = {{"One model from those of several shards",
                    "tfidf merge shard-*.model -o all.model"}},
      .essentials = {"output", "preset", "min-df", "prune"},
      .operands = Operands::models,
      .product = Product::model,
      .shared = {{weight_options, limit_options}, {"output", "prune"}},
      .tolerated = {{document_options, grouping_options, term_options}, {"top", "keep-unseen"}},
      .own = {reworded(output_options(), "output",
                       "Write the model here, or to stdout for `-`; required")},
      .check = check,
      .run = run,
  };
}

}  // namespace tfidf
