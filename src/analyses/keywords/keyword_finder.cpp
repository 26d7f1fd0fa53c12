// The corpus counts terms as for any job, while each record's group is noted. A replay then counts
// (term, group) pairs as numbers, so no text is sorted or stored again. The pairs come back by term
// and then by group, so a running sum gives a term's count in the earlier windows.
#include "analyses/keywords/keyword_finder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "pipeline/corpus.hpp"
#include "text/revision.hpp"

namespace tfidf {
namespace {

/// Turns a batch's rows into pairs. Their weights are plain counts.
class PairLane final : public RowLane {
 public:
  PairLane(GroupIndex& groups, PairCounter& pairs, bool counts_repeats)
      : groups_(groups), feeder_(pairs), counts_repeats_(counts_repeats) {}

  void prepare(Rows& rows) override {
    const std::span<const BatchTerm> terms = rows.terms();
    std::span<const std::uint64_t> ahead;
    while (const Row* row = rows.next()) {
      if (ahead.empty()) {
        groups_.find_groups(row->index, found_, scratch_);
        ahead = found_;
      }
      const std::uint64_t group = ahead.front();
      ahead = ahead.subspan(1);
      for (const Cell& cell : row->cells) feeder_.add(terms[cell.term].column, group, false);
      if (counts_repeats_ && !row->cells.empty()) add_repeats(row->cells, terms, group);
    }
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
  PairCounter::Feeder feeder_;
  bool counts_repeats_;
  Buffer<std::uint64_t> found_;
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

}  // namespace

KeywordFinder::KeywordFinder(Job& job, const DocumentSources& sources,
                             const KeywordsOptions& options, const ModelFile* model)
    : job_(job),
      comparison_{options.score, options.against.value_or(Against::rest), model},
      reader_(options, job.temp) {
  choose_terms(options.top, count_pairs(sources));
}

Budget KeywordFinder::count_pairs(const DocumentSources& sources) {
  Corpus corpus(job_, reader_.reading(sources, job_.settings.terms.locale),
                {.keep = Keep::rows_and_columns,
                 .reserved_percent = 30,
                 .formula = Formula{.tf = Tf::count, .idf = Idf::none}});
  groups_ = &reader_.index();
  reader_.report(job_.warn);
  if (comparison_.model != nullptr)
    warn_of_unlike_model(job_, *comparison_.model, corpus.model_header());

  const MemoryPlan& plan = corpus.plan();
  const Budget for_terms = plan.reserved.split(1, 3)[0];
  {
    const StageTimer timer(job_.monitor, "list groups and terms");
    groups_->finish();
    terms_.emplace(corpus, comparison_.model, for_terms, job_.temp);
  }

  const Budget spare = corpus.spare_memory();
  const std::size_t threads = job_.monitor.threads;
  for_pairs_ = spare.without(groups_->finished_memory() + for_terms);
  pairs_.emplace(PairCounter::Shape{corpus.vocabulary().tally().columns, groups_->group_count(),
                                    std::min(plan.lanes.lanes, threads), threads},
                 for_pairs_, job_.temp, job_.stop);
  const auto make_lane = [&] {
    return std::make_unique<PairLane>(*groups_, *pairs_,
                                      comparison_.score == KeywordScore::c_tf_idf);
  };
  corpus.replay({make_lane, "count pairs", "add up groups"}, Phase::analysing);
  return plan.whole().without(spare);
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

void KeywordFinder::for_each(const Visitor<Parts<ListingRow>>& visit) const {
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
    parts.add([this, section](const auto& visit_row) { for_each_in(section, visit_row); });
  });
  parts.flush();
}

void KeywordFinder::for_each_in(const BestTerms::Section& section,
                                const Visitor<ListingRow>& visit) const {
  Buffer<char> name_scratch;
  Buffer<char> term_scratch;
  std::uint64_t current = GroupIndex::none;
  RecordGroup group{};
  std::string_view name;
  best_->for_each_in(section, [&](std::uint64_t number, const ScoredTerm& term) {
    if (std::exchange(current, number) != number) {
      check_stop(job_.stop);
      group = groups_->group(number, name_scratch);
      name = groups_->name_of(group, name_scratch);
    }
    visit(std::array<ListingValue, 7>{name, terms_->text_of(term.text, term_scratch), term.score,
                                      term.count, group.size, term.rest_count,
                                      rest_size_of(group, comparison_, *groups_)});
  });
}

}  // namespace tfidf
