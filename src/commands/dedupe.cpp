#include "analyses/neighbours/dedupe.hpp"

#include <fmt/format.h>

#include <array>

#include "commands/common/command.hpp"
#include "commands/common/cosine_options.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/shown_fields.hpp"
#include "options/table/binding.hpp"
#include "output/listings/presentation.hpp"
#include "output/report/formula_text.hpp"

namespace tfidf {
namespace {

using Kind = ListingColumn::Kind;

struct DedupeArguments {
  double min_score = 0.9;
};

void check(Arguments& arguments) {
  check_cosine_options(arguments, arguments.get<DedupeArguments>().min_score);
}

enum Column { doc_column, repeats_column };

Presentation present_kept(const Invocation& call) {
  return {
      .title = "Documents without their near-duplicates",
      .explanation =
          "One document is kept of each set that says nearly the same. Its repeats "
          "are the documents that it stands for, itself included. The most "
          "repeated come first.",
      .formula = fmt::format(
          "A document repeats an earlier one if the cosine of their weights is at least {}.\n{}",
          call.arguments.get<DedupeArguments>().min_score, weight_text(call.job.settings.formula)),
      .row_noun = "kept document",
      .bars = {repeats_column},
      .rank_by = repeats_column};
}

Listing kept_listing(const Walk<Parts<KeptDocument>>& documents, const ShownFields& shown) {
  Listing listing{{{"doc", Kind::document}, {"repeats", Kind::integer}, {"text", Kind::text}}};
  shown.add_columns(listing.columns);
  listing.set_parts(documents, [&](std::vector<ListingValue>& values, const KeptDocument& kept) {
    values = {kept.document.listed_id(), kept.repeats, kept.document.text};
    shown.add_values(values, kept.document);
  });
  return listing;
}

Listing assignment_listing(const Walk<DuplicateAssignment>& assignments) {
  return {{{"doc", Kind::document}, {"kept", Kind::document}},
          [&](const Visitor<ListingRow>& visit) {
            assignments([&](const DuplicateAssignment& assignment) {
              visit(std::array{assignment.document.listed_id(), assignment.kept.listed_id()});
            });
          }};
}

void run(Invocation& call) {
  const ShownFields shown(call.arguments);
  deduplicate(call.job, Reading{call.documents, shown.requests(), {.text = true}},
              call.arguments.get<DedupeArguments>().min_score, [&](const Deduplicated& result) {
                Listing listing = kept_listing(result.kept, shown);
                listing.present = [&] { return present_kept(call); };
                call.write(listing);
                if (call.arguments.has("assignments")) {
                  call.results.write(assignment_listing(result.assignments), "assignments");
                }
              });
}

}  // namespace

Command dedupe_command() {
  return {
      .name = "dedupe",
      .synopsis = "tfidf dedupe [FILE...]",
      .summary = "keep one document of each set of near-duplicates",
      .details =
          "In input order, a document is dropped if its cosine with a kept one reaches "
          "`--min-score`, and counts as a repeat of the earliest such. Each line has a kept "
          "document's id, the number of documents that it stands for, and its text. A document "
          "with no terms is kept, and a blank one is left out.",
      .examples = {{"Drop copied tweets, whatever their links",
                    "tfidf dedupe -t tweets dump.jsonl"},
                   {"Also note which document each one repeats",
                    "tfidf dedupe --assignments repeats.tsv news.txt"}},
      .essentials = {"min-score", "assignments", "field", "tokenizer", "show", "output"},
      .shared = cosine_shared_options(),
      .tolerated = {.names = {"norm", "precision"}},
      .own =
          {{"min-score", 0, "X", into<&DedupeArguments::min_score>(),
            "The least cosine of a near-duplicate, from 0 to 1 (default 0.9)",
            "A higher one is faster. A score within 1e-9 of it counts as reaching it."},
           {"assignments", 0, "FILE", output_file(),
            "Write each document's id here, with that of the kept one that stands for it",
            "There is a tab-separated line for each document that is not blank, in input order."}},
      .defaults = cosine_defaults,
      .check = check,
      .run = run,
  };
}

}  // namespace tfidf
