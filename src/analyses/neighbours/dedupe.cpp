// `dedupe`: one document for each set of near-duplicates. docs/similar.md gives the method.
//
// Whether a document is kept depends on all the earlier ones, so not all of it can be parallel.
// The documents are read in waves (see waves.hpp). All threads compare a wave with an index of the
// documents kept before it. Those that match none may still match each other, if they share a rare
// term. One thread takes these in order, and compares each with what its own wave has kept. All
// threads then add the kept ones to the index.
//
// Once the index is full, the documents that match nothing in it wait for another pass, which
// starts with an empty index. That pass keeps only later documents, so an earlier match is final.
//
// Before all this, the documents that match a target, which is a document of --to, are dropped.

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "analyses/analysis.hpp"
#include "analyses/neighbours/equal_texts.hpp"
#include "analyses/neighbours/index/growing_index.hpp"
#include "analyses/neighbours/index/probe.hpp"
#include "analyses/neighbours/index/wave_index.hpp"
#include "analyses/neighbours/targets.hpp"
#include "analyses/neighbours/vectors/vector_corpus.hpp"
#include "analyses/neighbours/vectors/waves.hpp"
#include "output/cells/counted.hpp"
#include "output/report/formula_text.hpp"

namespace tfidf::neighbours {
namespace {

/// The earliest vector of the index that reaches the threshold with the query.
template <class Index>
std::optional<std::uint32_t> earliest_match(const Index& index, Probe& probe, UnitVector query,
                                            double threshold) {
  std::uint32_t earliest = index.size();
  probe.start(query, threshold);
  while (earliest > 0 && probe.next_term()) {
    for (const Posting& posting : index.postings(probe.term())) {
      if (posting.vector >= earliest) break;
      if (!probe.norms_may_reach_bar(posting) || !probe.bits_may_reach_bar(posting)) continue;
      const UnitVector kept = index.vector(posting.vector);
      if (probe.vector_may_reach_bar(kept, posting) && probe.score(kept)) earliest = posting.vector;
    }
  }
  return earliest < index.size() ? std::optional(earliest) : std::nullopt;
}

/// What became of a document. All zeros is one that is kept and has no repeats.
struct Fate {
  std::uint64_t is_dropped : 1;
  std::uint64_t value : 63;  ///< if dropped, the row that it repeats; else how many repeat it
};

class Deduplicator {
 public:
  Deduplicator(Job& job, const VectorCorpus& corpus, double threshold)
      : job_(job),
        corpus_(corpus),
        threshold_(threshold),
        // The index always takes its first wave, so a wave must be far smaller than it.
        wave_bytes_(std::min(corpus.plan().wave_bytes, corpus.plan().index.count_of(128))),
        probes_(corpus.plan().workers),
        fates_(corpus.plan().results, job.temp),
        wave_index_(wave_bytes_) {}

  void run() {
    const StageTimer timer(job_.monitor, "compare");
    const std::vector<Fate> all_kept(4096);
    while (fates_.size() < corpus_.vectors().size()) fates_.set(fates_.size(), all_kept);
    drop_equal_texts();
    std::unique_ptr<SpillList> waiting = drop_matches_of_targets();
    waiting = run_pass(waiting ? *waiting : corpus_.vectors());
    while (waiting->size() > 0) waiting = run_pass(*waiting);
    fates_.flush();
  }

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
  /// What is known of one vector of the wave.
  struct Verdict {
    DocumentRow document = 0;
    DocumentRow original = 0;  ///< the kept document that stands for it, or else itself
    std::uint32_t number = 0;  ///< of the original in the index
    std::uint32_t prefix_size = 0;
    bool is_new = false;     ///< it matches nothing of the earlier waves
    bool has_rival = false;  ///< it is new, and may match another that is
  };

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

  void drop_equal_texts() {
    Buffer<char> scratch;
    std::optional<DocumentRow> latest;
    std::uint64_t repeats = 0;  // of `latest`
    const auto store_repeats = [&] {
      if (latest) fates_.set(*latest, {false, repeats});
      fates_.flush();
    };
    find_equal_texts(job_, corpus_, [&](DocumentRow repeat, DocumentRow original) {
      if (original != latest) {
        store_repeats();
        latest = original;
        repeats = fates_.get(original, scratch).value;
      }
      ++repeats;
      fates_.set(repeat, {true, original});
    });
    store_repeats();
  }

  GrowingIndex make_index(const SpillList& store) const {
    return {store, corpus_.plan().index.without(wave_bytes_ * WaveIndex::cost_per_byte).bytes(),
            probes_.size()};
  }

  /// Indexes as many targets at a time as fit. Returns the vectors of the documents that match
  /// none, or null if there are no targets.
  std::unique_ptr<SpillList> drop_matches_of_targets() {
    const SpillList& all = corpus_.vectors();
    std::unique_ptr<SpillList> left;
    for (std::uint64_t next = corpus_.first_source_rows(); next < all.size();) {
      GrowingIndex index = make_index(all);
      for (Waves waves(all, next, all.size(), wave_bytes_); waves.next();
           next = waves.end_of_wave()) {
        check_stop(job_.stop);
        wave_kept_.clear();
        for (const UnitVector target : waves.vectors()) {
          wave_kept_.push_back({target, prefix_size(target, threshold_)});
        }
        index.add(wave_kept_, 0);
        if (index.is_full()) break;
      }
      left = left ? drop_matches(index, *left, left->size())
                  : drop_matches(index, all, corpus_.first_source_rows());
    }
    return left;
  }

  /// Returns those of the store's first `count` vectors that match nothing in the index.
  std::unique_ptr<SpillList> drop_matches(const GrowingIndex& index, const SpillList& store,
                                          std::uint64_t count) {
    auto left = std::make_unique<SpillList>(0, job_.temp);
    for (Waves waves(store, 0, count, wave_bytes_); waves.next();) {
      match_wave(index, waves);
      for (std::size_t at = 0; at < verdicts_.size(); ++at) {
        if (verdicts_[at].is_new) {
          left->add(waves.vectors()[at].bytes());
        } else {
          fates_.set(verdicts_[at].document, {true, verdicts_[at].original});
        }
      }
    }
    left->flush();
    return left;
  }

  /// Returns the vectors that must wait for the next pass.
  std::unique_ptr<SpillList> run_pass(const SpillList& store) {
    auto waiting = std::make_unique<SpillList>(0, job_.temp);
    GrowingIndex index = make_index(store);
    repeats_ = {};
    for (Waves waves(store, 0, store.size(), wave_bytes_); waves.next();) {
      match_wave(index, waves);
      if (!index.is_full()) settle_wave(index, waves);
      record_wave(index, waves.vectors(), *waiting);
      const std::uint64_t undecided = store.size() - waves.end_of_wave() + waiting->size();
      corpus_.show_progress(1 - static_cast<double>(undecided) /
                                    static_cast<double>(corpus_.vectors().size()));
    }
    for (std::uint32_t kept = 0; kept < index.size(); ++kept) {
      if (repeats_[kept] > 0) fates_.set(index.vector(kept).document(), {false, repeats_[kept]});
    }
    waiting->flush();
    return waiting;
  }

  void match_wave(const GrowingIndex& index, const Waves& waves) {
    const std::span<const UnitVector> vectors = waves.vectors();
    verdicts_.resize(vectors.size());
    wave_index_.start(vectors);
    waves.for_each_piece(probes_.size(), [&](std::size_t worker, const Waves::Piece& piece) {
      check_stop(job_.stop);
      for (std::size_t at = piece.begin; at < piece.end; ++at) {
        const UnitVector vector = vectors[at];
        Verdict& verdict = verdicts_[at] = {vector.document(), vector.document()};
        if (const auto match = earliest_match(index, probes_[worker], vector, threshold_)) {
          verdict.original = index.vector(*match).document();
          verdict.number = *match;
        } else {
          verdict.is_new = true;
          verdict.prefix_size = prefix_size(vector, threshold_);
          wave_index_.announce(vector.terms().first(verdict.prefix_size));
        }
      }
    });
  }

  /// Decides which of the new vectors are kept, and adds those to the index if they all fit.
  void settle_wave(GrowingIndex& index, const Waves& waves) {
    const StageTimer timer(job_.monitor, "index");
    const std::span<const UnitVector> vectors = waves.vectors();
    waves.for_each_piece(probes_.size(), [&](std::size_t /*worker*/, const Waves::Piece& piece) {
      for (std::size_t at = piece.begin; at < piece.end; ++at) {
        Verdict& verdict = verdicts_[at];
        verdict.has_rival =
            verdict.is_new && wave_index_.may_share(vectors[at].terms().first(verdict.prefix_size));
      }
    });
    wave_kept_.clear();
    for (std::size_t at = 0; at < vectors.size(); ++at) {
      Verdict& verdict = verdicts_[at];
      if (verdict.has_rival) {
        if (const auto match = earliest_match(wave_index_, probes_[0], vectors[at], threshold_)) {
          verdict.original = verdicts_[*match].document;
          verdict.number = verdicts_[*match].number;
          continue;
        }
        wave_index_.add(at, verdict.prefix_size);
      }
      if (!verdict.is_new) continue;
      verdict.number = index.size() + wave_kept_.size();
      wave_kept_.push_back({vectors[at], verdict.prefix_size});
    }
    index.add(wave_kept_, wave_kept_.size() * sizeof(std::uint64_t));
  }

  void record_wave(const GrowingIndex& index, std::span<const UnitVector> vectors,
                   SpillList& waiting) {
    repeats_.resize(index.size());
    for (std::size_t at = 0; at < vectors.size(); ++at) {
      const Verdict& verdict = verdicts_[at];
      if (verdict.is_new && index.is_full()) {
        waiting.add(vectors[at].bytes());
      } else if (verdict.original != verdict.document) {
        ++repeats_[verdict.number];
        fates_.set(verdict.document, {true, verdict.original});
      }
    }
  }

  Job& job_;
  const VectorCorpus& corpus_;
  double threshold_;
  std::size_t wave_bytes_;
  std::vector<Probe> probes_;
  SpillArray<Fate> fates_;         ///< by row
  Buffer<std::uint64_t> repeats_;  ///< for each vector of this pass's index

  WaveIndex wave_index_;
  std::vector<Verdict> verdicts_;
  std::vector<GrowingIndex::Addition> wave_kept_;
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
  Deduplicator deduplicator(job, corpus, threshold);
  deduplicator.run();
  if (job.advise) job.advise(deduplicator.summary(request.sources.size() > 1));

  corpus.show_writing();
  const StageTimer timer(job.monitor, "write");
  Listing listing = request.shown.listing(
      {{"doc", Kind::document}, {"repeats", Kind::integer}, {"text", Kind::text}});
  listing.set_parts([&](const auto& visit) { deduplicator.for_each_kept(request.shown, visit); });
  listing.present = [&] { return present_kept(job.settings, min_score); };
  if (is_for_records) {
    request.answer({{{"doc", Kind::document}},
                    [&](const auto& visit) { deduplicator.for_each_dropped(visit); }});
  } else {
    request.answer(listing);
  }
  if (!request.assignments) return;
  request.assignments({{{"doc", Kind::document}, {"kept", Kind::document}},
                       [&](const auto& visit) { deduplicator.for_each_assignment(visit); }});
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
