#include <unistd.h>

#include "commands/common/command.hpp"
#include "commands/common/rows.hpp"
#include "commands/common/shared_options.hpp"
#include "pipeline/corpus.hpp"

namespace tfidf {
namespace {

void run(Invocation& call) {
  if (call.job.advise && !call.arguments.has("output") && isatty(STDOUT_FILENO) != 0) {
    call.job.advise(
        "for a summary, try tfidf cluster, tfidf keywords --group-by FIELD or, for logs, tfidf "
        "patterns");
  }
  weigh_documents(call.job, reading_for_rows(call), *call.results.make_row_writer());
}

}  // namespace

Command weigh_command() {
  return {
      .section = Section::main_job,
      .synopsis = "tfidf [OPTION...] [FILE...]",
      .summary = "weigh the terms of every document",
      .details =
          "By default each line is a document, and a weight is the term's share of the document's "
          "terms times log10(documents / documents with the term). With no FILE, or for `-`, stdin "
          "is read. Input may be compressed with gzip, zstd, xz or bzip2.",
      .examples =
          {{"The five heaviest terms of each line", "tfidf -k 5 tweets.txt"},
           {"The top terms of each day in a tweet dump",
            "tfidf -f twitter --group-by created_at --group-pattern '^.{10}' -k 10 dump.gz"},
           {"The matrix that scikit-learn's TfidfVectorizer would give",
            "tfidf -p sklearn news.csv -o matrix.npz --vocabulary-out terms.tsv"}},
      .essentials = {"top", "tokenizer", "preset", "output"},
      .product = Product::rows,
      .shared = {{document_options, grouping_options, term_options, weight_options, limit_options,
                  output_options, row_options}},
      .check = check_row_options,
      .run = run,
  };
}

}  // namespace tfidf
