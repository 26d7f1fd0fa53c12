#include <algorithm>
#include <array>
#include <memory>

#include "analyses/clusters/clusters.hpp"
#include "commands/common/command.hpp"
#include "commands/common/cosine_options.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/shown_fields.hpp"
#include "options/table/binding.hpp"
#include "output/listings/presentation.hpp"
#include "output/report/formula_text.hpp"
#include "text/marks/term_marker.hpp"

namespace tfidf {
namespace {

using Kind = ListingColumn::Kind;

void check(Arguments& arguments) {
  const auto& own = arguments.get<ClusterOptions>();
  if (own.clusters == 0) fail<UsageError>("--clusters must be at least 1");
  if (own.top == 0) fail<UsageError>("--top must be at least 1");
}

enum Column { cluster_column, size_column, keywords_column };

TermSet split_keywords(std::string_view joined) {
  constexpr std::string_view separator = ", ";
  TermSet terms;
  for (std::size_t at = 0; at < joined.size();) {
    const std::size_t end = std::min(joined.find(separator, at), joined.size());
    terms.emplace(joined.substr(at, end - at));
    at = end + separator.size();
  }
  return terms;
}

Presentation present_clusters(const Settings& settings) {
  return {.title = "Topics",
          .explanation =
              "Documents that use the same words make a cluster. Each has its size, the "
              "words that set it apart, and its most typical document, in which those "
              "words are marked.",
          .formula = "Spherical k-means by the cosine of the documents’ weights.\n" +
                     weight_text(settings.formula),
          .row_noun = "cluster",
          .bars = {size_column},
          .marks = [marker = std::make_shared<TermMarker>(settings.terms)](ListingRow row,
                                                                           std::size_t column) {
            return marker->find(text_in(row[column]),
                                split_keywords(text_in(row[keywords_column])));
          }};
}

Listing cluster_listing(const Walk<Cluster>& clusters, const ShownFields& shown,
                        const Settings& settings) {
  Listing listing{{{"cluster", Kind::integer},
                   {"size", Kind::integer},
                   {"keywords", Kind::name},
                   {"doc", Kind::document},
                   {"text", Kind::text}}};
  shown.add_columns(listing.columns);
  listing.rows = [&](const Visitor<ListingRow>& visit) {
    std::vector<ListingValue> values;
    clusters([&](const Cluster& cluster) {
      values = {cluster.number, cluster.size, cluster.keywords, cluster.central.listed_id(),
                cluster.central.text};
      shown.add_values(values, cluster.central);
      visit(values);
    });
  };
  listing.present = [&] { return present_clusters(settings); };
  return listing;
}

Listing assignment_listing(const Walk<ClusterAssignment>& assignments) {
  return {{{"doc", Kind::document}, {"cluster", Kind::integer}},
          [&](const Visitor<ListingRow>& visit) {
            assignments([&](const ClusterAssignment& assigned) {
              visit(std::array<ListingValue, 2>{assigned.document.listed_id(), assigned.cluster});
            });
          }};
}

void run(Invocation& call) {
  const ShownFields shown(call.arguments);
  Report<ClusterAssignment> report_assignments;
  if (call.arguments.has("assignments")) {
    report_assignments = [&](const Walk<ClusterAssignment>& assignments) {
      call.results.write(assignment_listing(assignments), "assignments");
    };
  }
  find_clusters(
      call.job, Reading{call.documents, shown.requests(), {.text = true}},
      call.arguments.get<ClusterOptions>(),
      [&](const Walk<Cluster>& clusters) {
        call.write(cluster_listing(clusters, shown, call.job.settings));
      },
      report_assignments);
}

}  // namespace

Command cluster_command() {
  return {
      .name = "cluster",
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
      .essentials = {"clusters", "top", "assignments", "field", "tokenizer", "stop-words", "min-df",
                     "output"},
      .shared = cosine_shared_options(),
      .tolerated = {.names = {"precision"}},
      .own = {{"clusters", 0, "N", into<&ClusterOptions::clusters>(),
               "The number of clusters (default 10)"},
              {"top", 'k', "K", into<&ClusterOptions::top>(),
               "Show this many keywords for each cluster (default 8)"},
              {"seed", 0, "N", into<&ClusterOptions::seed>(),
               "Another number gives another start (default 0)"},
              {"assignments", 0, "FILE", output_file(), "Also write each document's id and cluster",
               "Blank documents are left out, and one with no terms has the cluster 0."}},
      .defaults = cosine_defaults,
      .check = check,
      .run = run,
  };
}

}  // namespace tfidf
