// `rare` is the main job or `transform`, with a search in place of an output format.
#include "analyses/rare/rare_finder.hpp"
#include "counts/model/model_file.hpp"
#include "pipeline/jobs.hpp"

namespace tfidf {

void run_rare(const Task& task, const ModelFile* model, Documents documents,
              const Report<RareDocument>& report) {
  // Here --top counts documents, and the search wants every term of each.
  Settings settings = task.settings;
  RareFinder finder(*std::exchange(settings.top, std::nullopt), report);
  const Task search{settings, task.monitor, task.warn, task.stop, task.plan};
  if (model == nullptr) return run_weigh(search, std::move(documents), finder);

  const TermSettings& terms = settings.terms;
  if (terms.tokenizer == Tokenizer::words && terms.terms.empty() && !terms.token_pattern &&
      !terms.char_ngrams) {
    task.warn(fmt::format(
        "{}: its tokenizer is words, so every new time or id looks rare; for logs, use fit -t logs",
        model->name()));
  }
  run_transform(search, *model, std::move(documents), finder);
}

}  // namespace tfidf
