#include "analyses/search/search.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "analyses/search/best_hits.hpp"
#include "pipeline/corpus.hpp"

namespace tfidf {
namespace {

constexpr std::uint32_t no_query_term = std::numeric_limits<std::uint32_t>::max();

/// Counts every term that no query has as one and the same term. That keeps each document's length,
/// and leaves a vocabulary so small that counting costs little.
class QueryTermAnalyzer final : public RecordAnalyzer, TermSink {
 public:
  QueryTermAnalyzer(std::unique_ptr<Analyzer> analyzer, const Queries& queries)
      : RecordAnalyzer(std::move(analyzer)), queries_(queries) {}

  void analyze(const Record& record, TermSink& sink) override {
    sink_ = &sink;
    RecordAnalyzer::analyze(record, *this);
  }

 private:
  void add(std::span<const std::string_view> terms) override {
    // No real term is invalid UTF-8.
    static constexpr std::array<char, sizeof(Key)> other{'\xff'};
    terms_.resize(terms.size());
    std::ranges::transform(terms, terms_.begin(), [&](std::string_view term) {
      return queries_.find(Key::from_padded(term)) ? term : std::string_view(other.data(), 1);
    });
    sink_->add(terms_);
  }

  const Queries& queries_;
  TermSink* sink_ = nullptr;
  Buffer<std::string_view> terms_;
};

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

/// For each term of the queries, the queries that have it.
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
  SearchLane(const Queries& queries, const QueryIndex& index, BestHits& best)
      : queries_(queries),
        index_(index),
        best_(best),
        sums_(queries.all().size()),
        matched_(queries.all().size() + 1) {}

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
      if (best_.may_enter(query, score, row.index)) candidates_.push_back({query, score});
    }
    if (candidates_.empty()) return;
    document_.clear();
    ShownDocument::put(document_, row);
    best_.offer(row.index, candidates_, document_.view());
  }

  const Queries& queries_;
  const QueryIndex& index_;
  BestHits& best_;
  Buffer<std::uint32_t> query_terms_;  ///< for each term of the batch
  std::vector<Sum> sums_;
  std::vector<std::uint32_t> matched_;
  std::vector<BestHits::Candidate> candidates_;
  Buffer<char> document_;
};

}  // namespace

void search(Job& job, const Queries& queries, Reading reading, std::uint64_t top,
            const Report<SearchHit>& report) {
  if (needs_only_lengths(job.settings)) {
    reading.make_analyzer = [&](std::unique_ptr<Analyzer> analyzer) {
      return std::make_unique<QueryTermAnalyzer>(std::move(analyzer), queries);
    };
  }
  constexpr unsigned percent_for_hits = 25;
  Corpus corpus(job, std::move(reading), Keep::rows, percent_for_hits);
  const QueryIndex index = job.settings.formula.norm == Norm::l2 ? index_by_weights(queries, corpus)
                                                                 : index_by_counts(queries);
  BestHits best(queries.all().size(), top, corpus.plan().reserved_bytes, job.temp);
  corpus.replay(
      {[&] { return std::make_unique<SearchLane>(queries, index, best); }, "score", "score"},
      Phase::analysing);

  const StageTimer timer(job.monitor, "write");
  best.sort();
  report([&](const Visitor<SearchHit>& visit) {
    for (std::size_t query = 0; query < queries.all().size(); ++query) {
      best.for_each(query, queries.all()[query].number, visit);
    }
  });
}

}  // namespace tfidf
