#include "commands/common/cosine_options.hpp"

#include "commands/common/shared_options.hpp"
#include "support/error.hpp"

namespace tfidf {

SharedOptions cosine_shared_options() {
  return {{document_options, term_options, limit_options, output_options},
          {"preset", "tf", "idf", "idf-offset", "log-base", "k1", "b", "count-blank", "show"}};
}

void check_cosine_options(Arguments& arguments, double min_score) {
  if (!(min_score >= 0 && min_score <= 1)) {
    fail<UsageError>("--min-score {}: must be from 0 to 1, since it is a cosine", min_score);
  }
  // The vectors are scaled later, in a way that does not depend on the order of a document's words.
  arguments.options.weights.norm = Norm::none;
}

}  // namespace tfidf
