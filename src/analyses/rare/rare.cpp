#include "analyses/rare/rare.hpp"

#include <utility>

#include "analyses/rare/rare_finder.hpp"
#include "pipeline/corpus.hpp"
#include "pipeline/vectorizer_core.hpp"

namespace tfidf {

void find_rare(Job& job, SharedModel model, Reading reading, std::uint64_t count,
               const Report<RareDocument>& report) {
  RareFinder finder(count, report);
  if (!model) {
    const unsigned percent_for_list = count > 1000 ? 50 : 0;
    Corpus corpus(job, std::move(reading), Keep::rows, percent_for_list);
    finder.set_memory_limit(corpus.plan().assured_bytes());
    return corpus.write(finder);
  }

  const TermSettings& terms = job.settings.terms;
  if (terms.tokenizer == Tokenizer::words && terms.terms.empty() && !terms.token_pattern &&
      !terms.char_ngrams) {
    job.warn(fmt::format(
        "{}: its tokenizer is words, so every new time or id looks rare; for logs, use fit -t logs",
        model->name()));
  }
  transform_documents(job, std::move(model), std::move(reading), finder);
}

}  // namespace tfidf
