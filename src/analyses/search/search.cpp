// `search`: the documents that best match each query. The queries are indexed, and the documents
// stream past.

#include <algorithm>
#include <limits>
#include <utility>

#include "analyses/analysis.hpp"
#include "analyses/common/score_shares.hpp"
#include "analyses/search/best_hits.hpp"
#include "analyses/search/queries.hpp"
#include "analyses/search/wording.hpp"
#include "counts/batch/term_sieve.hpp"
#include "output/report/formula_text.hpp"
#include "pipeline/corpus.hpp"
#include "support/text.hpp"
#include "text/marks/term_marker.hpp"

namespace tfidf {
namespace {

constexpr std::uint32_t no_query_term = std::numeric_limits<std::uint32_t>::max();

/// Whether a term's weight depends on the other terms of its document only through their number.
bool needs_only_lengths(const Settings& settings) {
  const TermLimits& limits = settings.limits;
  return settings.formula.norm == Norm::none && settings.formula.tf != Tf::augmented &&
         !limits.min_df && !limits.max_df && !limits.max_features && !limits.vocabulary &&
         settings.terms.terms.empty() && !settings.terms.hash;
}

struct Posting {
  std::uint32_t query;
  double factor;  ///< what the document's weight for the term is multiplied by
};

/// For each term of the queries, the queries that have it, in order.
using QueryIndex = std::vector<std::vector<Posting>>;

QueryIndex index_by_counts(const Queries& queries) {
  QueryIndex index(queries.terms().size());
  for (std::uint32_t query = 0; query < queries.all().size(); ++query) {
    for (const auto [term, count] : queries.all()[query].terms) {
      index[term].push_back({query, static_cast<double>(count)});
    }
  }
  return index;
}

/// For a cosine, each query is weighed as a document would be, over the terms that the corpus
/// keeps.
QueryIndex index_by_weights(const Queries& queries, Corpus& corpus) {
  const Vocabulary& vocabulary = corpus.vocabulary();
  std::vector<BatchTerm> terms(queries.terms().size(), {.column = dropped});
  vocabulary.selection().kept(corpus.counted_terms())([&](const TermCount& count) {
    if (const auto id = queries.find(Key::from(count.term))) {
      terms[*id] = {queries.terms()[*id].key, vocabulary.weigher().idf(count.df), 0};
    }
  });
  QueryIndex index(terms.size());
  std::vector<Cell> cells;
  for (std::uint32_t query = 0; query < queries.all().size(); ++query) {
    cells.clear();
    for (const auto [term, count] : queries.all()[query].terms) {
      if (terms[term].column != dropped) cells.push_back({term, static_cast<double>(count)});
    }
    std::span<Cell> row = cells;
    vocabulary.weigher().weigh({&row, 1}, terms);
    for (const Cell& cell : row) index[cell.term].push_back({query, cell.weight});
  }
  return index;
}

class SearchLane final : public RowLane {
 public:
  /// `wording` is null unless there is a single query.
  SearchLane(const Queries& queries, const QueryIndex& index, const Wording* wording, bool explains,
             BestHits& best)
      : queries_(queries),
        index_(index),
        explains_(explains),
        best_(best),
        sums_(queries.all().size()),
        matched_(queries.all().size() + 1) {
    if (wording == nullptr || wording->empty()) return;
    checker_.emplace(*wording);
    highest_tier_ = wording->cut_word_count();
  }

  void prepare(Rows& rows) override {
    query_terms_.clear();
    for (const BatchTerm& term : rows.terms()) {
      query_terms_.push_back(queries_.find(term.key).value_or(no_query_term));
    }
    while (const Row* row = rows.next()) {
      if (const std::size_t count = add_up(*row); count > 0) offer(*row, count);
    }
  }

  void commit(Rows& /*rows*/) override {}

 private:
  struct Sum {
    double score = 0;
    bool matched = false;
  };

  /// Sums the row's score for each query that shares a term with it, and returns how many do.
  std::size_t add_up(const Row& row) {
    std::size_t count = 0;
    for (const Cell& cell : row.cells) {
      const std::uint32_t term = query_terms_[cell.term];
      if (term == no_query_term) continue;
      for (const auto [query, factor] : index_[term]) {
        Sum& sum = sums_[query];
        matched_[count] = query;
        count += std::exchange(sum.matched, true) ? 0 : 1;
        sum.score += factor * cell.weight;
      }
    }
    return count;
  }

  void offer(const Row& row, std::size_t matched_count) {
    candidates_.clear();
    for (const std::uint32_t query : std::span(matched_).first(matched_count)) {
      const double score = std::exchange(sums_[query], {}).score;
      if (!best_.may_enter(query, score, highest_tier_, row.index)) continue;
      const std::optional<std::uint32_t> tier = checker_ ? checker_->check(row.text) : 0;
      if (!tier || !best_.may_enter(query, score, *tier, row.index)) continue;
      candidates_.push_back({query, score, *tier, explains_ ? explain(row, query) : ""});
    }
    if (candidates_.empty()) return;
    document_.clear();
    ShownDocument::put(document_, row);
    best_.offer(row.index, candidates_, document_.view());
  }

  std::string explain(const Row& row, std::uint32_t query) {
    shares_.clear();
    for (const Cell& cell : row.cells) {
      const std::uint32_t term = query_terms_[cell.term];
      if (term == no_query_term) continue;
      const auto posting = std::ranges::lower_bound(index_[term], query, {}, &Posting::query);
      if (posting == index_[term].end() || posting->query != query) continue;
      shares_.push_back({queries_.terms()[term].key.view(), posting->factor * cell.weight});
    }
    return largest_shares(shares_);
  }

  const Queries& queries_;
  const QueryIndex& index_;
  std::optional<Wording::Checker> checker_;
  std::uint32_t highest_tier_ = 0;
  bool explains_;
  BestHits& best_;
  Buffer<std::uint32_t> query_terms_;  ///< for each term of the batch
  std::vector<Sum> sums_;
  std::vector<std::uint32_t> matched_;
  std::vector<BestHits::Candidate> candidates_;
  std::vector<ScoreShare> shares_;
  Buffer<char> document_;
};

const Queries::Query& query_of(ListingRow row, const Queries& queries) {
  return *std::ranges::lower_bound(queries.all(), std::get<std::uint64_t>(row.front()), {},
                                   &Queries::Query::number);
}

/// Matches are not counted, because that would check every document for the query's phrases.
std::string note_on_hits(const BestHits& best, std::uint64_t top) {
  if (best.longest_list() == 0) return "no document matches";
  if (best.longest_list() < top) return {};
  return fmt::format("only the best {} are shown, and more may match; -k all shows every one", top);
}

Presentation present_hits(const Settings& settings, const Queries& queries, std::string_view note) {
  const auto heading = [&queries](ListingRow row) {
    const Queries::Query& query = query_of(row, queries);
    return GroupHeading{query.text,
                        queries.all().size() > 1 ? fmt::format("query {}", query.number) : ""};
  };
  const auto marks = [&queries, marker = std::make_shared<TermMarker>(settings.terms)](
                         ListingRow row, std::size_t column) {
    TermSet terms;
    for (const Queries::TermUse use : query_of(row, queries).terms) {
      terms.emplace(queries.terms()[use.term].key.view());
    }
    return marker->find(text_in(row[column]), terms);
  };
  return {.title = "The best matches",
          .explanation = fmt::format(
              "The documents that match best come first, with the query’s words marked{}{}.",
              note.empty() ? "" : ". Here ", note),
          .formula = (settings.formula.norm == Norm::l2
                          ? "score = the cosine of the query’s weights and the document’s.\n"
                          : "score = the sum of the document’s weights over the query’s terms.\n") +
                     weight_text(settings.formula),
          .row_noun = "hit",
          .group_noun = "query",
          .group_columns = {0},
          .heading = heading,
          .marks = marks};
}

void check_search(OptionValues& values, bool /*has_model*/) {
  const auto& own = values.get<SearchOptions>();
  check_top(own.top);
  if (!is_utf8(own.query)) fail<UsageError>("the query must be valid UTF-8");
}

void run_search(Job& job, const Request& request) {
  const auto& own = request.values.get<SearchOptions>();
  std::optional<Wording> wording;
  if (request.sources.size() == 1) wording.emplace(job.settings.terms, own.query);
  // Tweets bring their tokenizer unasked, and under it `#oak` is another term than `oak`.
  const TermSettings& terms = job.settings.terms;
  const bool finds_hashtags = terms.tokenizer == Tokenizer::tweets && uses_word_rules(terms) &&
                              !request.values.options.terms.tokenizer;
  const Queries queries =
      wording ? Queries::from_text(job, wording->unquoted(), finds_hashtags)
              : Queries::from_lines(job, request.sources.back().origin, finds_hashtags);
  Reading reading = request.shown.reading_by_line(request.sources.front());
  // Documents that are alike get the same score, and the earlier wins a tie, unless their wording
  // tells them apart.
  const SoughtTerms sought{queries.dictionary(),
                           wording && !wording->empty() ? UINT64_MAX : own.top};
  if (needs_only_lengths(job.settings)) reading.sought = &sought;
  Corpus corpus(job, std::move(reading), {.reserved_percent = 25});
  const QueryIndex index = job.settings.formula.norm == Norm::l2 ? index_by_weights(queries, corpus)
                                                                 : index_by_counts(queries);
  BestHits best(queries.all().size(), own.top, corpus.plan().reserved, job.temp);
  const auto make_lane = [&] {
    return std::make_unique<SearchLane>(queries, index, wording ? &*wording : nullptr, own.explain,
                                        best);
  };
  corpus.replay({make_lane, "score", "score"}, Phase::analysing);

  const StageTimer timer(job.monitor, "write");
  best.sort();
  Listing listing = request.shown.listing({{"query", Kind::integer},
                                           {"doc", Kind::document},
                                           {"score", Kind::score},
                                           {"text", Kind::text}});
  if (own.explain) add_why_column(listing.columns);
  const std::string note = note_on_hits(best, own.top);
  if (job.advise && !note.empty() && (best.longest_list() == 0 || own.top == SearchOptions().top))
    job.advise(note);
  listing.present = [&] { return present_hits(job.settings, queries, note); };
  listing.rows = [&](const Visitor<ListingRow>& visit) {
    Buffer<char> scratch;
    std::vector<ListingValue> values;
    for (std::size_t query = 0; query < queries.all().size(); ++query) {
      best.for_each(
          query, scratch, [&](double score, std::string_view bytes, std::string_view why) {
            const auto hit = ShownDocument::from(bytes);
            request.shown.row(values,
                              {queries.all()[query].number, hit.listed_id(), score, hit.text}, hit);
            if (own.explain) values.emplace_back(why);
            visit(values);
          });
    }
  };
  request.answer(listing);
}

}  // namespace

const Analysis& search_analysis() {
  static const Analysis analysis{
      .name = "search",
      .shared = SharedOptions{{document_options, term_options, weight_options, limit_options}},
      .own = {{"top", 'k', "K", into<&SearchOptions::top, read_count_or_all>(),
               "Show this many documents for each query, or `all` (default 10)"},
              {"explain", 0, "", into<&SearchOptions::explain>(),
               "Add a last column `why`, with the five terms that add most to the score"}},
      .defaults = {.formula = Preset::bm25, .keep_links = true},
      .check = check_search,
      .run = run_search,
  };
  return analysis;
}

}  // namespace tfidf
