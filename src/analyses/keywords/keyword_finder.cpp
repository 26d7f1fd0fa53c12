// The corpus counts terms as for any job, while each record's group is noted. A replay then counts
// (term, group) pairs as numbers, so no text is sorted or stored again. The pairs come back by term
// and then by group, so a running sum gives a term's count in the earlier windows.
#include "analyses/keywords/keyword_finder.hpp"

#include <algorithm>
#include <utility>

#include "analyses/common/phrase_choice.hpp"
#include "analyses/keywords/grouped_rows.hpp"
#include "analyses/keywords/keywords_purpose.hpp"
#include "analyses/keywords/term_shares.hpp"
#include "pipeline/corpus.hpp"
#include "text/revision.hpp"

namespace tfidf {
namespace {

/// Turns a batch's rows into pairs. Their weights are plain counts.
class PairLane final : public RowLane {
 public:
  PairLane(GroupIndex& groups, PairCounter& pairs, bool counts_repeats)
      : groups_(groups), rows_(groups), feeder_(pairs), counts_repeats_(counts_repeats) {}

  void prepare(Rows& rows) override {
    const std::span<const BatchTerm> terms = rows.terms();
    rows_.for_each(rows, [&](const Row& row, std::uint64_t group) {
      for (const Cell& cell : row.cells) feeder_.add(terms[cell.term].column, group, false);
      if (counts_repeats_) add_repeats(row.cells, terms, group);
    });
    feeder_.flush();
  }

  void commit(Rows& /*rows*/) override {
    for (const RowTokens& row : tokens_) groups_.add_tokens(row.group, row.tokens, scratch_);
    tokens_.clear();
  }

 private:
  struct RowTokens {
    std::uint64_t group;
    std::uint64_t tokens;
  };

  void add_repeats(std::span<const Cell> cells, std::span<const BatchTerm> terms,
                   std::uint64_t group) {
    if (tokens_.empty() || tokens_.back().group != group) tokens_.push_back({group, 0});
    for (const Cell& cell : cells) {
      const auto count = static_cast<std::uint64_t>(cell.weight);
      tokens_.back().tokens += count;
      for (std::uint64_t seen = 1; seen < count; ++seen) {
        feeder_.add(terms[cell.term].column, group, true);
      }
    }
  }

  GroupIndex& groups_;
  GroupedRows rows_;
  PairCounter::Feeder feeder_;
  bool counts_repeats_;
  Buffer<RowTokens> tokens_;
  Buffer<char> scratch_;
};

void warn_of_unlike_model(const Job& job, const ModelFile& model, const ModelHeader& input) {
  const ModelHeader& header = model.header();
  const auto warn = [&](std::string_view what) {
    job.warn(fmt::format("{}: {}", model.name(), what));
  };
  if (!is_current_revision(header.tokenizer_revision, input.tokenizer_revision) ||
      header.dictionary_identity != input.dictionary_identity) {
    warn("made with another tokenizer revision or Japanese dictionary, so its terms may differ");
  }
  if (header.pruned) warn("the terms that --prune removed count as unseen");
  if (header.grouped) warn("it counts groups, but keywords counts records; fit it without groups");
}

Comparison comparison_for(const Request& request) {
  const auto& own = request.values.get<KeywordsOptions>();
  return {own.score, own.against.value_or(Against::rest), request.model.get()};
}

}  // namespace

KeywordFinder::KeywordFinder(Job& job, const Request& request)
    : job_(job),
      request_(request),
      comparison_(comparison_for(request)),
      speller_(job.settings.terms),
      reader_(request.values.get<KeywordsOptions>(), job.temp) {
  const ShownFields& shown = request.shown;
  const bool is_for_report = request.values.get<KeywordsPurpose>().is_for_report;
  Reading reading = reader_.reading(request.sources, job.settings.terms.locale, shown.requests());
  const KeywordReview::Task task{.top = request.values.get<KeywordsOptions>().top,
                                 .chooses_phrases = has_phrases(job.settings.terms),
                                 .finds_examples = is_for_report || !shown.columns().empty()};
  reading.carried.text = is_for_report || shown.has_text();
  corpus_.emplace(job, std::move(reading),
                  CorpusDescription{.keep = Keep::rows_and_columns,
                                    .reserved_percent = 30,
                                    .formula = Formula{.tf = Tf::count, .idf = Idf::none}});

  const bool reviews = task.chooses_phrases || task.finds_examples;
  const Budget for_best = count_pairs(reviews);
  if (!reviews) corpus_.reset();
  choose_terms(task.chooses_phrases ? phrase_candidates_for(task.top) : task.top, for_best);
  if (reviews) review_.emplace(job, *corpus_, *groups_, *terms_, *best_, task, for_pairs_);
}

Budget KeywordFinder::count_pairs(bool reviews) {
  Corpus& corpus = *corpus_;
  groups_ = &reader_.index();
  reader_.report(job_.warn);
  if (comparison_.model != nullptr)
    warn_of_unlike_model(job_, *comparison_.model, corpus.model_header());

  const MemoryPlan& plan = corpus.plan();
  const Budget for_terms = plan.reserved.split(1, 3)[0];
  {
    const StageTimer timer(job_.monitor, "list groups and terms");
    groups_->finish();
    terms_.emplace(corpus, comparison_.model, for_terms, job_);
  }

  const Budget spare = corpus.spare_memory();
  const std::size_t threads = job_.monitor.threads;
  for_pairs_ = spare.without(groups_->finished_memory() + for_terms);
  const Budget for_best = reviews ? for_pairs_.take_one_in(3) : plan.whole().without(spare);
  pairs_.emplace(PairCounter::Shape{corpus.vocabulary().tally().columns, groups_->group_count(),
                                    std::min(plan.lanes.lanes, threads), threads},
                 for_pairs_, job_.temp, job_.stop);
  const auto make_lane = [&] {
    return std::make_unique<PairLane>(*groups_, *pairs_,
                                      comparison_.score == KeywordScore::c_tf_idf);
  };
  corpus.replay({make_lane, "count pairs", "add up groups"}, Phase::analysing);
  return for_best;
}

void KeywordFinder::choose_terms(std::uint64_t top, Budget memory) {
  if (groups_->group_count() == 1 && comparison_.model == nullptr) {
    job_.warn("all records are in one group, so there is no rest to compare it with");
  }
  const StageTimer timer(job_.monitor, "score");
  const std::size_t scorers = std::min<std::size_t>(job_.monitor.threads, pairs_->part_count());
  memory.take_one_in(2, scorers * sizeof(PairScorer));
  best_.emplace(groups_->group_count(), std::clamp<std::uint64_t>(terms_->size(), 1, top), memory,
                job_.temp);
  in_parallel(pairs_->part_count(), [&](std::size_t part) {
    check_stop(job_.stop);
    const auto scorer = std::make_unique<PairScorer>(comparison_, *groups_, *terms_, *best_);
    pairs_->drain(part, [&](std::span<const PairCount> pairs) { scorer->score(pairs); });
  });
  pairs_.reset();
  best_->finish();
}

/// Each thread has its own.
class KeywordFinder::RowMaker {
 public:
  explicit RowMaker(const KeywordFinder& finder) : finder_(finder) {}

  /// The row is valid until the next call.
  ListingRow row_of(std::uint64_t number, const ScoredTerm& term,
                    const ShownDocument& example = {}) {
    const GroupIndex& groups = *finder_.groups_;
    if (std::exchange(current_, number) != number) {
      check_stop(finder_.job_.stop);
      group_ = groups.group(number, name_scratch_);
      name_ = groups.name_of(group_, name_scratch_);
    }
    const std::string_view text = finder_.terms_->text_of(term.text, term_scratch_);
    return finder_.request_.shown.row(
        values_,
        {name_, finder_.speller_.spell(text, spelled_), term.score, term.count, group_.size,
         term.rest_count, rest_size_of(group_, finder_.comparison_, groups)},
        example);
  }

 private:
  const KeywordFinder& finder_;
  std::uint64_t current_ = GroupIndex::none;
  RecordGroup group_{};
  std::string_view name_;
  Buffer<char> name_scratch_;
  Buffer<char> term_scratch_;
  std::string spelled_;
  std::vector<ListingValue> values_;
};

void KeywordFinder::set_rows(Listing& listing) {
  if (review_) {
    listing.rows = [this](const auto& visit) { for_each_reviewed(visit); };
  } else {
    listing.set_parts([this](const auto& visit) { for_each_part(visit); });
  }
}

void KeywordFinder::for_each_part(const Visitor<Parts<ListingRow>>& visit) const {
  // The parts take the memory that the pairs had. Besides its lines, each may hold a name, a term
  // and some scores that it has read from disk.
  const std::size_t part_bytes =
      Listing::part_memory + groups_->longest_name() + terms_->longest_text() + 64 * kibibyte;
  const std::size_t threads = job_.monitor.threads;
  PartGatherer<ListingRow> parts(
      std::clamp<std::size_t>(for_pairs_.count_of(part_bytes), 1, 2 * threads), visit);
  // A section's lines should fill about a quarter of their buffer.
  constexpr std::size_t usual_line_bytes = 64;
  best_->for_each_section(Listing::part_memory / 4 / usual_line_bytes, [&](const auto& section) {
    parts.add([this, section](const auto& visit_row) {
      RowMaker maker(*this);
      best_->for_each_in(section, [&](std::uint64_t group, const ScoredTerm& term) {
        visit_row(maker.row_of(group, term));
      });
    });
  });
  parts.flush();
}

void KeywordFinder::for_each_reviewed(const Visitor<ListingRow>& visit) {
  RowMaker maker(*this);
  Buffer<char> scratch;
  review_->for_each([&](const Keyword& keyword) {
    visited_ = keyword;
    const ShownDocument example = keyword.example_count > 0
                                      ? review_->example(keyword.examples[0], scratch)
                                      : ShownDocument();
    visit(maker.row_of(keyword.group, keyword.term, example));
  });
}

void KeywordFinder::for_each_example(const Visitor<std::string_view>& visit) const {
  Buffer<char> scratch;
  for (const std::uint64_t number : std::span(visited_.examples).first(visited_.example_count)) {
    visit(review_->example(number, scratch).text);
  }
}

HeatMap KeywordFinder::heat_map() {
  HeatMap map = count_term_shares(*corpus_, *groups_, *terms_, *review_);
  std::string spelled;
  for (HeatMap::Line& line : map.lines)
    line.term.text = std::string(speller_.spell(line.term.text, spelled));
  return map;
}

}  // namespace tfidf
