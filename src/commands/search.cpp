#include "analyses/search/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/shared_options.hpp"
#include "commands/common/shown_fields.hpp"
#include "options/table/binding.hpp"
#include "output/listings/presentation.hpp"
#include "output/report/formula_text.hpp"
#include "text/marks/term_marker.hpp"

namespace tfidf {
namespace {

struct SearchArguments {
  std::string query;
  std::optional<std::string> queries;
  std::uint64_t top = 10;
};

void check(Arguments& arguments) {
  auto& own = arguments.get<SearchArguments>();
  if (own.top == 0) fail<UsageError>("--top must be at least 1");
  if (own.queries) return;
  require(arguments, !arguments.operands.empty(), "needs a query, or --queries");
  own.query = arguments.operands.front();
  arguments.operands.erase(arguments.operands.begin());
}

const Queries::Query& query_of(ListingRow row, const Queries& queries) {
  return *std::ranges::lower_bound(queries.all(), std::get<std::uint64_t>(row.front()), {},
                                   &Queries::Query::number);
}

Presentation present_hits(const Settings& settings, const Queries& queries) {
  const auto heading = [&queries](ListingRow row) {
    const Queries::Query& query = query_of(row, queries);
    return GroupHeading{query.text,
                        queries.all().size() > 1 ? fmt::format("query {}", query.number) : ""};
  };
  const auto marks = [&queries, marker = std::make_shared<TermMarker>(settings.terms)](
                         ListingRow row, std::size_t column) {
    TermSet terms;
    for (const Queries::TermUse use : query_of(row, queries).terms) {
      terms.emplace(queries.terms()[use.term].key.view());
    }
    return marker->find(text_in(row[column]), terms);
  };
  return {.title = "The best matches",
          .explanation = "The documents that match best come first, with the query’s words marked.",
          .formula = (settings.formula.norm == Norm::l2
                          ? "score = the cosine of the query’s weights and the document’s.\n"
                          : "score = the sum of the document’s weights over the query’s terms.\n") +
                     weight_text(settings.formula),
          .row_noun = "hit",
          .group_noun = "query",
          .group_columns = {0},
          .heading = heading,
          .marks = marks};
}

Listing search_listing(const Walk<SearchHit>& hits, const ShownFields& shown) {
  using Kind = ListingColumn::Kind;
  Listing listing{{{"query", Kind::integer},
                   {"doc", Kind::document},
                   {"score", Kind::score},
                   {"text", Kind::text}}};
  shown.add_columns(listing.columns);
  listing.rows = [&](const Visitor<ListingRow>& visit) {
    std::vector<ListingValue> values;
    hits([&](const SearchHit& hit) {
      values = {hit.query, hit.document.listed_id(), hit.score, hit.document.text};
      shown.add_values(values, hit.document);
      visit(values);
    });
  };
  return listing;
}

void run(Invocation& call) {
  const auto& own = call.arguments.get<SearchArguments>();
  const ShownFields shown(call.arguments);
  const Queries queries = own.queries ? Queries::from_file(call.job, *own.queries)
                                      : Queries::from_text(call.job, own.query);
  search(call.job, queries, reading_to_show(call.documents, shown.requests()), own.top,
         [&](const Walk<SearchHit>& hits) {
           Listing listing = search_listing(hits, shown);
           listing.present = [&] { return present_hits(call.job.settings, queries); };
           call.write(listing);
         });
}

}  // namespace

Command search_command() {
  return {
      .name = "search",
      .synopsis = "tfidf search QUERY [FILE...]",
      .summary = "find the best documents for a query",
      .details =
          "Each line has the query's number, a document's id, its score and its text. The score is "
          "the sum of the document's weights over the query's terms, repeats included; under "
          "`--norm l2` it is the cosine. Only documents that hold a query term are listed.",
      .examples = {{"The ten best matches in a dump", "tfidf search 'lost bag' tweets.jsonl.gz"},
                   {"Many queries in one pass",
                    "tfidf search --queries questions.txt -k 3 faq.csv"}},
      .essentials = {"top", "queries", "field", "where", "tokenizer", "stem", "show", "output"},
      .shared = {{document_options, term_options, weight_options, limit_options, output_options},
                 {"show"}},
      .own =
          {{"top", 'k', "K", into<&SearchArguments::top>(),
            "Show this many documents for each query (default 10)"},
           {"queries", 0, "FILE", input_file(into<&SearchArguments::queries>()),
            "Take a query from each line, in place of QUERY",
            "A query's number is its line. The file is UTF-8, or UTF-16 with a byte-order mark."}},
      .defaults = {.formula = Preset::bm25},
      .check = check,
      .run = run,
  };
}

}  // namespace tfidf
