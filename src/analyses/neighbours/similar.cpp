// `similar`: each document's nearest neighbours by cosine. docs/similar.md gives the method.

#include <utility>
#include <vector>

#include "analyses/analysis.hpp"
#include "analyses/neighbours/pair_explainer.hpp"
#include "analyses/neighbours/pair_runs.hpp"
#include "analyses/neighbours/target_part.hpp"
#include "analyses/neighbours/targets.hpp"
#include "analyses/neighbours/vectors/vector_corpus.hpp"
#include "analyses/neighbours/vectors/waves.hpp"
#include "output/report/formula_text.hpp"
#include "text/marks/term_marker.hpp"

namespace tfidf::neighbours {
namespace {

/// Indexes one part of the targets at a time, and searches it for the neighbours of all documents.
class SimilarSearch {
 public:
  /// The targets are the documents from the row `first_target` on.
  SimilarSearch(Job& job, const VectorCorpus& corpus, std::uint64_t first_target,
                std::uint64_t count, double threshold)
      : job_(job),
        corpus_(corpus),
        first_target_(first_target),
        count_(count),
        threshold_(threshold),
        pairs_(corpus.plan().results, job.temp) {}

  void run() {
    const StageTimer timer(job_.monitor, "index");
    std::optional<TargetPart> part;
    for (Waves waves(corpus_.vectors(), first_target_, corpus_.vectors().size(),
                     corpus_.plan().wave_bytes);
         waves.next();) {
      check_stop(job_.stop);
      for (const UnitVector vector : waves.vectors()) {
        if (part && part->add(vector)) continue;
        if (part) search(*part, waves.share_read());
        part.emplace(corpus_, count_, threshold_).add(vector);
      }
    }
    if (part) search(*part, 1);
  }

  bool has_pairs() const { return has_pairs_; }

  void for_each(const ShownFields& shown, bool explains,
                const Visitor<Parts<ListingRow>>& visit) const {
    PartGatherer<ListingRow> parts(corpus_.plan().parts, visit);
    // A usual line holds two documents and a score. A section's lines should fill about a quarter
    // of their buffer.
    const SpillList& documents = corpus_.documents();
    const std::uint64_t line_bytes =
        2 * documents.bytes() / (documents.size() + 1) + (explains ? 100 : 24);
    pairs_.for_each_section(Listing::part_memory / 4 / line_bytes + 1, [&](const auto& section) {
      parts.add([&, section](const auto& visit_row) {
        for_each_in(section, shown, explains, visit_row);
      });
    });
    parts.flush();
  }

 private:
  using Extents = std::vector<PairRuns::Extent>;

  void for_each_in(const PairRuns::Section& section, const ShownFields& shown, bool explains,
                   const Visitor<ListingRow>& visit) const {
    Buffer<char> scratch;
    Buffer<char> other_scratch;
    std::vector<ListingValue> values;
    ShownDocument document;
    std::optional<DocumentRow> current;
    std::uint64_t listed = 0;
    PairExplainer explainer(corpus_);
    auto merge = pairs_.merged(section);
    while (const PairRuns::Cursor* cursor = merge.next()) {
      const Pair& pair = cursor->pair();
      if (pair.document != current) {
        check_stop(job_.stop);
        current = pair.document;
        document = corpus_.document(pair.document, scratch);
        listed = 0;
      }
      if (listed++ >= count_) continue;  // each part of the index gave its own best
      const ShownDocument other = corpus_.document(pair.other, other_scratch);
      shown.row(values, {document.listed_id(), other.listed_id(), pair.score}, document);
      shown.add_values(values, other);
      if (explains) values.emplace_back(explainer.explain(pair.document, pair.other));
      visit(values);
    }
  }

  /// Finds every document's neighbours within the part, and stores them as one run of pairs.
  /// `share_indexed`, for the progress, is the share of the targets up to the end of this part.
  void search(TargetPart& part, double share_indexed) {
    part.finish();
    const StageTimer timer(job_.monitor, "compare");
    const SearchPlan& plan = corpus_.plan();
    std::vector<NeighbourFinder> finders;
    finders.reserve(plan.workers);
    while (finders.size() < plan.workers) finders.emplace_back(part);

    for (Waves waves(corpus_.vectors(), 0, corpus_.first_source_rows(), plan.wave_bytes);
         waves.next();) {
      std::vector<Extents> found(waves.piece_count());
      waves.for_each_piece(plan.workers, [&](std::size_t worker, const Waves::Piece& piece) {
        check_stop(job_.stop);
        found[piece.index] = store_neighbours(
            finders[worker], waves.vectors().subspan(piece.begin, piece.end - piece.begin));
      });
      Extents in_order;
      for (const Extents& some : found) in_order.insert(in_order.end(), some.begin(), some.end());
      pairs_.extend_run(in_order);
      has_pairs_ = has_pairs_ || !in_order.empty();
      corpus_.show_progress(share_done_ + (share_indexed - share_done_) * waves.share_read());
    }
    pairs_.end_run();
    share_done_ = share_indexed;
  }

  Extents store_neighbours(NeighbourFinder& finder, std::span<const UnitVector> queries) {
    constexpr std::size_t most_gathered = 1024;
    Extents extents;
    std::vector<Pair> gathered;
    const auto store = [&](std::span<const Pair> pairs) {
      if (!pairs.empty()) extents.push_back(pairs_.store(pairs));
    };
    for (const UnitVector query : queries) {
      const std::span<const Pair> pairs = finder.find(query);
      if (gathered.size() + pairs.size() <= most_gathered) {
        gathered.insert(gathered.end(), pairs.begin(), pairs.end());
      } else {
        store(gathered);
        store(pairs);
        gathered.clear();
      }
    }
    store(gathered);
    return extents;
  }

  Job& job_;
  const VectorCorpus& corpus_;
  std::uint64_t first_target_;
  std::uint64_t count_;
  double threshold_;
  PairRuns pairs_;
  double share_done_ = 0;
  bool has_pairs_ = false;
};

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

Presentation present_pairs(const Settings& settings, double min_score, const ShownFields& shown) {
  const std::size_t fields = shown.columns().size();
  Presentation presentation{
      .title = "Similar documents",
      .explanation =
          "Each document is followed by its nearest neighbours, in which the words that "
          "they share with it are marked. A score of 1 means the same terms in the same shares.",
      .formula =
          fmt::format("score = the cosine of the two documents’ weights, listed from {}.\n{}",
                      min_score, weight_text(settings.formula)),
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

void check_similar(OptionValues& values, bool /*has_model*/) {
  const auto& own = values.get<SimilarOptions>();
  if (own.top == 0) fail<UsageError>("--top must be at least 1, or all");
  check_cosine(values, own.min_score);
}

void run_similar(Job& job, const Request& request) {
  const auto& own = request.values.get<SimilarOptions>();
  const ShownFields& shown = request.shown;
  Reading reading{request.sources, shown.requests(), {.text = shown.has_text()}};
  const bool has_targets = reading.sources.size() > 1;
  prepare_targets(reading.sources, own.to_field);
  const double threshold = own.min_score - score_tolerance;
  const VectorCorpus corpus(job, std::move(reading), threshold, own.explain);
  SimilarSearch neighbours(job, corpus, has_targets ? corpus.first_source_rows() : 0, own.top,
                           threshold);
  neighbours.run();
  if (!neighbours.has_pairs() && corpus.first_source_rows() > 0 && own.min_score > 0) {
    job.warn(fmt::format("no pair has a score of {} or more; lower --min-score to see the nearest",
                         own.min_score));
  }

  corpus.show_writing();
  const StageTimer timer(job.monitor, "write");
  Listing listing =
      shown.listing({{"doc", Kind::document}, {"other", Kind::document}, {"score", Kind::score}});
  shown.add_columns(listing.columns, "other_");
  if (own.explain) add_why_column(listing.columns);
  listing.set_parts([&](const auto& visit) { neighbours.for_each(shown, own.explain, visit); });
  listing.present = [&] { return present_pairs(job.settings, own.min_score, shown); };
  request.answer(listing);
}

}  // namespace
}  // namespace tfidf::neighbours

namespace tfidf {

const Analysis& similar_analysis() {
  static const Analysis analysis{
      .name = "similar",
      .shared = cosine_options(),
      .own = {{"top", 'k', "K", into<&SimilarOptions::top, read_count_or_all>(),
               "List up to this many neighbours for each document, or `all` (default 10)"},
              {"to-field", 0, "NAME", into<&SimilarOptions::to_field>(),
               "The text field of `--to`, if it is another"},
              {"min-score", 0, "X", into<&SimilarOptions::min_score>(),
               "The least cosine of a neighbour, from 0 to 1 (default 0.5)",
               "A higher one is faster. A score within 1e-9 of it counts as reaching it."},
              {"explain", 0, "", into<&SimilarOptions::explain>(),
               "Add a last column `why`, with the five terms that add most to the score"}},
      .defaults = {.tokenizer = Tokenizer::tweets,
                   .formula = Preset::sklearn,
                   .log = LogDefault::if_recognised},
      .check = neighbours::check_similar,
      .run = neighbours::run_similar,
  };
  return analysis;
}

}  // namespace tfidf
