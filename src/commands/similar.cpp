#include "analyses/neighbours/similar.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "commands/common/command.hpp"
#include "commands/common/cosine_options.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/shown_fields.hpp"
#include "commands/common/usage.hpp"
#include "options/table/binding.hpp"
#include "output/listings/presentation.hpp"
#include "output/report/formula_text.hpp"
#include "text/marks/term_marker.hpp"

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
  show_text_in_report(arguments);
}

/// The fields of the document follow these, and then those of the other.
enum Column { doc_column, other_column, score_column, first_field_column };

GroupHeading document_heading(ListingRow row, const ShownFields& shown) {
  GroupHeading heading = GroupHeading::of_document(row[doc_column]);
  for (std::size_t index = 0; index < shown.columns().size(); ++index) {
    const ShownColumn& column = shown.columns()[index];
    const ListingValue& value = row[first_field_column + index];
    if (!column.field) {
      heading.text = Passage::of(text_in(value));
    } else if (!std::holds_alternative<std::monostate>(value)) {
      heading.add_field(column.name, text_in(value));
    }
  }
  return heading;
}

Presentation present_pairs(const Invocation& call, const ShownFields& shown) {
  const Settings& settings = call.job.settings;
  const std::size_t fields = shown.columns().size();
  Presentation presentation{
      .title = "Similar documents",
      .explanation =
          "Each document is followed by its nearest neighbours, in which the words that "
          "they share with it are marked. A score of 1 means the same terms in the same shares.",
      .formula = fmt::format(
          "score = the cosine of the two documents’ weights, listed from {}.\n{}",
          call.arguments.get<NeighbourRequest>().min_score, weight_text(settings.formula)),
      .row_noun = "neighbour",
      .group_noun = "document",
      .full_bar = 1};
  // With nothing but ids to show, a heading would only double the lines.
  if (fields == 0) return presentation;
  presentation.group_columns = {doc_column};
  for (std::size_t index = 0; index < fields; ++index) {
    presentation.group_columns.push_back(first_field_column + index);
  }
  presentation.heading = [&shown](ListingRow row) { return document_heading(row, shown); };
  presentation.marks = [fields, marker = std::make_shared<TermMarker>(settings.terms)](
                           ListingRow row, std::size_t column) {
    return marker->find(text_in(row[column]), marker->terms_of(text_in(row[column - fields])));
  };
  return presentation;
}

Listing similar_listing(const Walk<Parts<SimilarPair>>& pairs, const ShownFields& shown) {
  using Kind = ListingColumn::Kind;
  Listing listing{{{"doc", Kind::document}, {"other", Kind::document}, {"score", Kind::score}}};
  shown.add_columns(listing.columns);
  shown.add_columns(listing.columns, "other_");
  listing.set_parts(pairs, [&](std::vector<ListingValue>& values, const SimilarPair& pair) {
    values = {pair.document.listed_id(), pair.other.listed_id(), pair.score};
    shown.add_values(values, pair.document);
    shown.add_values(values, pair.other);
  });
  return listing;
}

void run(Invocation& call) {
  const ShownFields shown(call.arguments);
  Reading reading{call.documents, shown.requests(), {.text = shown.has_text()}};
  find_similar(call.job, std::move(reading), call.arguments.get<NeighbourRequest>(),
               [&](const Walk<Parts<SimilarPair>>& pairs) {
                 Listing listing = similar_listing(pairs, shown);
                 listing.present = [&] { return present_pairs(call, shown); };
                 call.write(listing);
               });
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
