#include "analyses/rare/rare.hpp"

#include <limits>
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

struct RareArguments {
  std::uint64_t top = 20;
};

void check(Arguments& arguments) {
  if (arguments.get<RareArguments>().top == 0) fail<UsageError>("--top must be at least 1");
  if (!arguments.has("model")) return;
  // A term that the model never saw is the rarest of all. Next come those that its own limits drop.
  WeightOptions& weights = arguments.options.weights;
  weights.keep_unseen = true;
  if (!weights.min_df) weights.min_df = std::int64_t{0};
  if (!weights.max_features) weights.max_features = std::numeric_limits<std::uint64_t>::max();
}

/// `visited` is the document of the row that is being written.
Presentation present_rare(const Settings& settings, const RareDocument* const& visited) {
  return {.title = "The most unusual documents",
          .explanation =
              "These have the rarest words, which are marked. Documents with the same "
              "set of terms are listed once, and repeats is their number.",
          .formula =
              "score = the fourth root of the mean of idf⁴ over the document’s distinct terms.\n" +
              idf_text(settings.formula),
          .row_noun = "document",
          .is_log = settings.terms.tokenizer == Tokenizer::logs,
          .marks = [&visited, marker = std::make_shared<TermMarker>(settings.terms)](
                       ListingRow row, std::size_t column) {
            const auto& terms = visited->rarest_terms;
            return marker->find(text_in(row[column]), {terms.begin(), terms.end()});
          }};
}

void write_rare(const Invocation& call, const Walk<RareDocument>& found, const ShownFields& shown) {
  using Kind = ListingColumn::Kind;
  Listing listing{{{"doc", Kind::document},
                   {"score", Kind::score},
                   {"repeats", Kind::integer},
                   {"text", Kind::text}}};
  shown.add_columns(listing.columns);
  const RareDocument* visited = nullptr;
  listing.rows = [&](const Visitor<ListingRow>& visit) {
    std::vector<ListingValue> values;
    found([&](const RareDocument& rare) {
      visited = &rare;
      values = {rare.document.listed_id(), rare.score, rare.repeats, rare.document.text};
      shown.add_values(values, rare.document);
      visit(values);
    });
  };
  listing.present = [&] { return present_rare(call.job.settings, visited); };
  call.write(listing);
}

void run(Invocation& call) {
  const ShownFields shown(call.arguments);
  find_rare(call.job, call.model, reading_to_show(call.documents, shown.requests()),
            call.arguments.get<RareArguments>().top,
            [&](const Walk<RareDocument>& found) { write_rare(call, found, shown); });
}

}  // namespace

Command rare_command() {
  return {
      .name = "rare",
      .synopsis = "tfidf rare [--model MODEL] [FILE...]",
      .summary = "show the most unusual documents",
      .details =
          "Each line has the document's id (`FILE:LINE` with several files), its score, the number "
          "of documents with the same set of terms, and its text. With a model, rarity is judged "
          "by the model's counts.",
      .examples = {{"The 20 oddest lines of a log", "tfidf rare app.log"},
                   {"What is new since yesterday", "tfidf rare --model usual.model app.log"}},
      .essentials = {"top", "model", "field", "record-start", "tokenizer", "show", "output"},
      .outranks_file = true,
      .shared = {{document_options, term_options, weight_options, limit_options, output_options},
                 {"model", "show"}},
      .tolerated = {.names = {"keep-unseen", "norm", "k1", "b"}},
      .own = {{"top", 'k', "K", into<&RareArguments::top>(),
               "Show this many documents (default 20)"},
              reworded("tf", "Only `binary` matters here: it makes `--max-features` go by df"),
              reworded("model", "Judge rarity by this model, from `fit` or `merge`")},
      .defaults = {.tokenizer = Tokenizer::logs},
      .check = check,
      .run = run,
  };
}

}  // namespace tfidf
