#include "analyses/analysis.hpp"
#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"

namespace tfidf {

namespace {

void run_cluster_command(Invocation& call) {
  const auto top = call.arguments.text_of("top");
  if (call.job.advise && top && !call.arguments.has("clusters")) {
    call.job.advise(fmt::format(
        "-k is the number of keywords for each cluster; for {0} clusters, use --clusters {0}",
        *top));
  }
  call.analyse(call.request());
}

}  // namespace

Command cluster_command() {
  return for_analysis(
      cluster_analysis(),
      {
          .synopsis = "tfidf cluster [FILE...]",
          .summary = "find topics, each with its keywords",
          .details =
              "Spherical k-means sorts the documents into clusters by cosine. Each line has a "
              "cluster's number, its size, the terms that set it apart, and the id and text of its "
              "most central document. The largest comes first. Without `-t`, handles and bare "
              "numbers are left out.",
          .examples = {{"Twenty topics of some tweets", "tfidf cluster --clusters 20 day.txt"},
                       {"Also the cluster of each document",
                        "tfidf cluster --assignments topics.tsv news.csv"}},
          .essentials = {"clusters", "top", "assignments", "field", "tokenizer", "stop-words",
                         "min-df", "output"},
          .shared = {.names = {"show"}},
          .tolerated = {.names = {"precision"}},
          .own = {{"assignments", 0, "FILE", output_file(),
                   "Also write each document's id and cluster",
                   "Blank documents are left out, and one with no terms has the cluster 0."}},
          .run = run_cluster_command,
      });
}

}  // namespace tfidf
