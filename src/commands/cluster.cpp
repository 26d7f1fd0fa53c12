#include "analyses/analysis.hpp"
#include "commands/common/command.hpp"

namespace tfidf {

Command cluster_command() {
  return for_analysis(
      cluster_analysis(),
      {
          .synopsis = "tfidf cluster [FILE...]",
          .summary = "find topics, each with its keywords",
          .details =
              "Spherical k-means sorts the documents into clusters by cosine. Each line has a "
              "cluster's number, its size, the terms that set it apart, and the id and text of its "
              "most central document. The largest comes first.",
          .examples =
              {{"Twenty topics of some tweets",
                "tfidf cluster -t tweets --stop-words english --min-df 2 --clusters 20 day.txt"},
               {"Also the cluster of each document",
                "tfidf cluster --assignments topics.tsv news.csv"}},
          .essentials = {"clusters", "top", "assignments", "field", "tokenizer", "stop-words",
                         "min-df", "output"},
          .shared = {.names = {"show"}},
          .tolerated = {.names = {"precision"}},
          .own = {{"assignments", 0, "FILE", output_file(),
                   "Also write each document's id and cluster",
                   "Blank documents are left out, and one with no terms has the cluster 0."}},
      });
}

}  // namespace tfidf
