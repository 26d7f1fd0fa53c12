#include "analyses/neighbours/similar.hpp"

#include <utility>

#include "commands/common/command.hpp"
#include "commands/common/cosine_options.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/shown_fields.hpp"
#include "options/table/binding.hpp"

namespace tfidf {
namespace {

void read_count_or_all(std::string_view text, std::uint64_t& count) {
  if (text == "all") {
    count = NeighbourRequest::all;
  } else if (text.find_first_not_of("0123456789") != std::string_view::npos) {
    fail<UsageError>("expected a whole number, or all");
  } else {
    read_argument(text, count);
  }
}

void check(Arguments& arguments) {
  const auto& request = arguments.get<NeighbourRequest>();
  if (request.count == 0) fail<UsageError>("--top must be at least 1, or all");
  check_cosine_options(arguments, request.min_score);
}

Listing similar_listing(const Walk<SimilarPair>& pairs, const ShownFields& shown) {
  using Kind = ListingColumn::Kind;
  Listing listing{{{"doc", Kind::document}, {"other", Kind::document}, {"score", Kind::score}}};
  shown.add_columns(listing.columns);
  shown.add_columns(listing.columns, "other_");
  listing.rows = [&](const Visitor<ListingRow>& visit) {
    std::vector<ListingValue> values;
    pairs([&](const SimilarPair& pair) {
      values = {pair.document.listed_id(), pair.other.listed_id(), pair.score};
      shown.add_values(values, pair.document);
      shown.add_values(values, pair.other);
      visit(values);
    });
  };
  return listing;
}

void run(Invocation& call) {
  const ShownFields shown(call.arguments);
  Reading reading{call.documents, shown.requests(), {.text = shown.has_text()}};
  find_similar(call.job, std::move(reading), call.arguments.get<NeighbourRequest>(),
               [&](const Walk<SimilarPair>& pairs) { call.write(similar_listing(pairs, shown)); });
}

}  // namespace

Command similar_command() {
  return {
      .name = "similar",
      .synopsis = "tfidf similar [FILE...]",
      .summary = "list each document's nearest neighbours",
      .details =
          "Each line has a document's id, the id of a neighbour, and their cosine, which is exact. "
          "A neighbour shares at least one term. Documents come in input order, each with its best "
          "neighbour first. `--show` adds each field for both sides.",
      .examples = {{"Tweets that say nearly the same",
                    "tfidf similar --min-score 0.8 --show text tweets.jsonl"},
                   {"Match names to those of another list",
                    "tfidf similar --to known.txt --char-ngrams 3 -k 1 names.txt"}},
      .essentials = {"top", "min-score", "to", "field", "tokenizer", "char-ngrams", "show",
                     "output"},
      .shared = cosine_shared_options(),
      .tolerated = {.names = {"norm"}},
      .own = {{"top", 'k', "K", into<&NeighbourRequest::count, read_count_or_all>(),
               "List up to this many neighbours for each document, or `all` (default 10)"},
              {"min-score", 0, "X", into<&NeighbourRequest::min_score>(),
               "The least cosine of a neighbour, from 0 to 1 (default 0.5)",
               "A higher one is faster. A score within 1e-9 of it counts as reaching it."},
              {"to", 0, "FILE", input_file(into<&NeighbourRequest::target_path>()),
               "Seek the neighbours in this file instead",
               "It is read with the same options, and its documents are numbered from 1. Document "
               "frequencies are counted over both sides."}},
      .defaults = cosine_defaults,
      .check = check,
      .run = run,
  };
}

}  // namespace tfidf
