// The corpus counts terms as for any job, while each record's group is noted. A replay then counts
// (term, group) pairs as numbers, so no text is sorted or stored again. The pairs come back by term
// and then by group, which is the order in which a term's past adds up.
#include "analyses/keywords/keywords.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>

#include "analyses/keywords/best_terms.hpp"
#include "analyses/keywords/group_index.hpp"
#include "analyses/keywords/group_reader.hpp"
#include "analyses/keywords/pair_counter.hpp"
#include "analyses/keywords/pair_scorer.hpp"
#include "analyses/keywords/term_table.hpp"
#include "output/listings/listing.hpp"
#include "pipeline/corpus.hpp"

namespace tfidf {
namespace {

constexpr unsigned keywords_reserved_percent = 30;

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
  if (header.tokenizer_revision != input.tokenizer_revision ||
      header.dictionary_identity != input.dictionary_identity) {
    warn("made with another tokenizer revision or MeCab dictionary, so its terms may differ");
  }
  if (header.pruned) warn("the terms that --prune removed count as unseen");
  if (header.grouped) warn("it counts groups, but keywords counts records; fit it without groups");
}

class KeywordFinder {
 public:
  KeywordFinder(Job& job, const KeywordRequest& request, InputNeeds needs)
      : job_(job),
        request_(request),
        early_plan_(
            plan_memory(job, {.input = needs, .reserved_percent = keywords_reserved_percent})),
        groups_(request.grouping, early_plan_.reserved_bytes, job.temp) {}

  /// Returns the memory that is free for `choose`.
  std::size_t count(Origin origin) {
    Settings settings = job_.settings;
    settings.formula = {.tf = Tf::count, .idf = Idf::none};
    Job counting{settings, job_.monitor, [&](std::string_view text) { pass_on(text); }, job_.stop,
                 job_.plan};
    GroupReader reader(request_.grouping, groups_, early_plan_.lanes_bytes,
                       [&] { fix_shares(settings.limits); });
    Corpus corpus(counting, reader.reading(std::move(origin)), Keep::rows_and_columns,
                  keywords_reserved_percent);
    reader.report(job_.warn);
    if (request_.model != nullptr) {
      warn_of_unlike_model(job_, *request_.model, corpus.model_header());
    }

    const std::size_t term_memory = early_plan_.reserved_bytes / 4;
    {
      const StageTimer timer(job_.monitor, "list groups and terms");
      groups_.finish();
      terms_.emplace(corpus, request_.model, term_memory, job_.temp);
    }
    const MemoryPlan& plan = corpus.plan();
    const std::size_t spare = corpus.spare_memory();
    const std::size_t threads = job_.monitor.threads;
    pair_memory_ = spare - std::min(groups_.finished_memory() + term_memory, spare / 4 * 3);
    pairs_.emplace(PairCounter::Shape{corpus.vocabulary().tally().columns, groups_.group_count(),
                                      std::min(plan.lanes.lanes, threads), threads},
                   pair_memory_, job_.temp, job_.stop);
    const auto make_lane = [&] {
      return std::make_unique<PairLane>(groups_, *pairs_, request_.score == KeywordScore::c_tf_idf);
    };
    corpus.replay({make_lane, "count pairs", "add up groups"}, Phase::analysing);

    job_.temp.bytes_written += counting.temp.bytes_written;
    const std::size_t all =
        plan.lanes_bytes + plan.table_bytes + plan.spool_bytes + plan.assured_bytes();
    return all - spare;
  }

  void choose(std::size_t memory) {
    if (groups_.group_count() == 1 && request_.model == nullptr) {
      job_.warn("all records are in one group, so there is no rest to compare it with");
    }
    const StageTimer timer(job_.monitor, "score");
    const std::size_t scorers =
        std::min<std::size_t>(job_.monitor.threads, pairs_->part_count()) * sizeof(PairScorer);
    best_.emplace(groups_.group_count(), std::clamp<std::uint64_t>(terms_->size(), 1, request_.top),
                  memory - std::min(scorers, memory / 2), job_.temp);
    in_parallel(pairs_->part_count(), [&](std::size_t part) {
      check_stop(job_.stop);
      const auto scorer = std::make_unique<PairScorer>(request_, groups_, *terms_, *best_);
      pairs_->drain(part, [&](std::span<const PairCount> pairs) { scorer->score(pairs); });
    });
    pairs_.reset();
    best_->finish();
  }

  void walk(const Visitor<Parts<Keyword>>& visit) const {
    // The parts take the memory that the pairs had. Besides its lines, each may hold a name, a term
    // and some scores that it has read from disk.
    const std::size_t part_bytes =
        Listing::part_memory + groups_.longest_name() + terms_->longest_text() + 64 * kibibyte;
    const std::size_t threads = job_.monitor.threads;
    PartGatherer<Keyword> parts(std::clamp<std::size_t>(pair_memory_ / part_bytes, 1, 2 * threads),
                                visit);
    // A section's lines should fill about a quarter of their buffer.
    constexpr std::size_t usual_line_bytes = 64;
    best_->for_each_section(Listing::part_memory / 4 / usual_line_bytes, [&](const auto& section) {
      parts.add(
          [this, section](const auto& visit_keyword) { walk_section(section, visit_keyword); });
    });
    parts.flush();
  }

 private:
  void walk_section(const BestTerms::Section& section, const Visitor<Keyword>& visit) const {
    Buffer<char> name_scratch;
    Buffer<char> term_scratch;
    std::uint64_t current = GroupIndex::none;
    RecordGroup group{};
    std::string_view name;
    best_->for_each_in(section, [&](std::uint64_t number, std::span<const ScoredTerm> terms) {
      for (const ScoredTerm& term : terms) terms_->prefetch_text(term.text);
      if (std::exchange(current, number) != number) {
        check_stop(job_.stop);
        group = groups_.group(number, name_scratch);
        name = groups_.name_of(group, name_scratch);
      }
      for (const ScoredTerm& term : terms) {
        visit({name, terms_->text_of(term.text, term_scratch), term.score, term.count, group.size,
               term.rest_count, rest_size_of(group, request_, groups_)});
      }
    });
  }

  /// When no record has a group, the corpus would blame the tokenizer for the lack of terms.
  void pass_on(std::string_view warning) const {
    if (groups_.record_count() > 0 || !warning.starts_with("no terms")) job_.warn(warning);
  }

  /// The corpus would take a share such as --min-df 1% of the records that are left out too. It
  /// reads its limits only after the last batch, so they are kept up to date as counts.
  void fix_shares(TermLimits& limits) const {
    const auto records = static_cast<double>(groups_.record_count());
    const TermLimits& given = job_.settings.limits;
    if (const auto* share = given.min_df ? std::get_if<double>(&*given.min_df) : nullptr) {
      limits.min_df = static_cast<std::int64_t>(std::ceil(*share * records));
    }
    if (const auto* share = given.max_df ? std::get_if<double>(&*given.max_df) : nullptr) {
      limits.max_df = static_cast<std::int64_t>(std::floor(*share * records));
    }
  }

  Job& job_;
  const KeywordRequest& request_;
  MemoryPlan early_plan_;  ///< the corpus has its own only once it has read all input
  GroupIndex groups_;
  std::optional<TermTable> terms_;
  std::size_t pair_memory_ = 0;
  std::optional<PairCounter> pairs_;
  std::optional<BestTerms> best_;
};

}  // namespace

void find_keywords(Job& job, Origin origin, const KeywordRequest& request,
                   const Report<Parts<Keyword>>& report) {
  KeywordFinder finder(job, request, input_needs(origin, job.settings.input));
  finder.choose(finder.count(std::move(origin)));
  job.monitor.phase = Phase::writing;
  const StageTimer timer(job.monitor, "write");
  report([&](const Visitor<Parts<Keyword>>& visit) { finder.walk(visit); });
}

}  // namespace tfidf
