// `dedupe`: one document for each set of near-duplicates. docs/similar.md gives the method.

#include <array>
#include <vector>

#include "analyses/analysis.hpp"
#include "analyses/neighbours/fates.hpp"
#include "analyses/neighbours/targets.hpp"
#include "analyses/neighbours/vectors/unit_vector.hpp"
#include "analyses/neighbours/vectors/vector_corpus.hpp"
#include "output/cells/counted.hpp"
#include "output/report/formula_text.hpp"

namespace tfidf::neighbours {
namespace {

class FateLister {
 public:
  FateLister(const Job& job, const VectorCorpus& corpus, const SpillArray<Fate>& fates)
      : job_(job), corpus_(corpus), fates_(fates) {}

  /// The documents that are kept, as rows of `doc repeats text`.
  void for_each_kept(const ShownFields& shown, const Visitor<Parts<ListingRow>>& visit) const {
    PartGatherer<ListingRow> parts(corpus_.plan().parts, visit);
    for_each_range([&](std::uint64_t first, std::uint64_t end) {
      parts.add([&, first, end](const Visitor<ListingRow>& visit_row) {
        std::vector<ListingValue> values;
        for_each_document(first, end, [&](std::string_view bytes, Fate fate) {
          if (fate.is_dropped) return;
          const auto kept = ShownDocument::from(bytes);
          visit_row(shown.row(values, {kept.listed_id(), fate.value + std::uint64_t{1}, kept.text},
                              kept));
        });
      });
    });
    parts.flush();
  }

  /// Each document, with the kept one that stands for it.
  void for_each_assignment(const Visitor<ListingRow>& visit) const {
    Buffer<char> scratch;
    for_each_range([&](std::uint64_t first, std::uint64_t end) {
      for_each_document(first, end, [&](std::string_view bytes, Fate fate) {
        const ListingValue id = ShownDocument::from(bytes).listed_id();
        if (fate.is_dropped && fate.value >= corpus_.first_source_rows()) {
          return visit(std::array{id, ListingValue()});
        }
        visit(std::array{id,
                         fate.is_dropped ? corpus_.document(fate.value, scratch).listed_id() : id});
      });
    });
  }

  /// How many documents were dropped, and why.
  std::string summary(bool has_targets) const {
    std::uint64_t repeats = 0;
    std::uint64_t of_targets = 0;
    ArrayReader<Fate> fates = fates_.reader(0, corpus_.first_source_rows());
    for (std::uint64_t row = 0; row < corpus_.first_source_rows(); ++row) {
      const Fate fate = fates.next();
      if (fate.is_dropped) ++(fate.value >= corpus_.first_source_rows() ? of_targets : repeats);
    }
    return fmt::format(
        "kept {} of {}; dropped {}{}",
        with_commas(corpus_.first_source_rows() - repeats - of_targets),
        counted(corpus_.first_source_rows(), "document"), counted(repeats, "repeat"),
        has_targets ? fmt::format(", and {} like one of --to", with_commas(of_targets)) : "");
  }

  /// The number of each document that is dropped.
  void for_each_dropped(const Visitor<ListingRow>& visit) const {
    for_each_range([&](std::uint64_t first, std::uint64_t end) {
      for_each_document(first, end, [&](std::string_view bytes, Fate fate) {
        if (fate.is_dropped) visit(std::array{ListingValue(ShownDocument::from(bytes).number)});
      });
    });
  }

 private:
  /// Cuts the rows into ranges whose lines fill about a quarter of a part's buffer.
  template <class Visit>
  void for_each_range(Visit visit) const {
    const SpillList& documents = corpus_.documents();
    for (std::uint64_t first = 0, end = 0; first < corpus_.first_source_rows(); first = end) {
      check_stop(job_.stop);
      end = documents.end_of_range(first, corpus_.first_source_rows(), Listing::part_memory / 4);
      visit(first, end);
    }
  }

  /// Calls `visit(bytes, fate)` for each document of the range that is not blank.
  template <class Visit>
  void for_each_document(std::uint64_t first, std::uint64_t end, Visit visit) const {
    SpillList::Range documents;
    corpus_.documents().read(first, end, documents);
    ArrayReader<Fate> fates = fates_.reader(first, end);
    for (std::size_t index = 0; index < documents.size(); ++index) {
      const Fate fate = fates.next();
      if (!documents[index].empty()) visit(documents[index], fate);
    }
  }

  const Job& job_;
  const VectorCorpus& corpus_;
  const SpillArray<Fate>& fates_;
};

Presentation present_kept(const Settings& settings, double min_score) {
  constexpr std::size_t repeats_column = 1;
  return {
      .title = "Documents without their near-duplicates",
      .explanation =
          "One document is kept of each set that says nearly the same. Its repeats "
          "are the documents that it stands for, itself included. The most "
          "repeated come first.",
      .formula = fmt::format(
          "A document repeats an earlier one if the cosine of their weights is at least {}.\n{}",
          min_score, weight_text(settings.formula)),
      .row_noun = "kept document",
      .bars = {repeats_column},
      .rank_by = repeats_column};
}

void check_dedupe(OptionValues& values, bool /*has_model*/) {
  check_cosine(values, values.get<DedupeOptions>().min_score);
}

/// Every target counts, whatever chooses among the documents, and none needs an id.
void keep_only_texts(InputOptions& targets) {
  targets.where.clear();
  targets.id.reset();
  targets.since.reset();
  targets.until.reset();
  targets.time.reset();
  targets.time_format.reset();
}

void run_dedupe(Job& job, const Request& request) {
  const auto& own = request.values.get<DedupeOptions>();
  const double min_score = own.min_score;
  // Records are copied from the input afterwards, so then the answer only lists the repeats.
  const bool is_for_records = request.sources.front().originals != nullptr;
  Reading reading{
      request.sources, request.shown.requests(), {.text = true, .as_digest = is_for_records}};
  prepare_targets(reading.sources, own.to_field);
  if (reading.sources.size() > 1) keep_only_texts(reading.sources.back().options);
  const double threshold = min_score - score_tolerance;
  const VectorCorpus corpus(job, std::move(reading), threshold);
  SpillArray<Fate> fates(corpus.plan().results, job.temp);
  decide_fates(job, corpus, threshold, fates);
  const FateLister lister(job, corpus, fates);
  if (job.advise) job.advise(lister.summary(request.sources.size() > 1));

  corpus.show_writing();
  const StageTimer timer(job.monitor, "write");
  Listing listing = request.shown.listing(
      {{"doc", Kind::document}, {"repeats", Kind::integer}, {"text", Kind::text}});
  listing.set_parts([&](const auto& visit) { lister.for_each_kept(request.shown, visit); });
  listing.present = [&] { return present_kept(job.settings, min_score); };
  if (is_for_records) {
    request.answer(
        {{{"doc", Kind::document}}, [&](const auto& visit) { lister.for_each_dropped(visit); }});
  } else {
    request.answer(listing);
  }
  if (!request.assignments) return;
  request.assignments({{{"doc", Kind::document}, {"kept", Kind::document}},
                       [&](const auto& visit) { lister.for_each_assignment(visit); }});
}

}  // namespace
}  // namespace tfidf::neighbours

namespace tfidf {

const Analysis& dedupe_analysis() {
  static const Analysis analysis{
      .name = "dedupe",
      .shared = cosine_options(),
      .own = {{"min-score", 0, "X", into<&DedupeOptions::min_score>(),
               "The least cosine of a near-duplicate, from 0 to 1 (default 0.9)",
               "A higher one is faster. A score within 1e-9 of it counts as reaching it."},
              {"to-field", 0, "NAME", into<&DedupeOptions::to_field>(),
               "The text field of `--to`, if it is another"}},
      .defaults = {.tokenizer = Tokenizer::tweets, .formula = Preset::sklearn},
      .check = neighbours::check_dedupe,
      .run = neighbours::run_dedupe,
  };
  return analysis;
}

}  // namespace tfidf
