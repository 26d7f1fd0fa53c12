#include "analyses/clusters/clusters.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "analyses/clusters/kmeans.hpp"
#include "analyses/keywords/scores.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

// It does not depend on the budget, so neither does the result.
constexpr std::size_t most_centroid_terms = std::size_t{1} << 16;

/// The finished clusters, in the order of their numbers.
class Clustering {
 public:
  Clustering(Job& job, Corpus& corpus, const Dictionary& terms, KMeans& kmeans)
      : job_(job),
        corpus_(corpus),
        terms_(terms),
        kmeans_(kmeans),
        summaries_(kmeans.summarise()),
        numbers_(summaries_.size()) {
    for (std::uint32_t cluster = 0; cluster < summaries_.size(); ++cluster) {
      documents_ += summaries_[cluster].size;
      if (summaries_[cluster].size > 0) by_size_.push_back(cluster);
    }
    std::ranges::sort(by_size_, {}, [&](std::uint32_t cluster) {
      return std::pair(~summaries_[cluster].size, summaries_[cluster].central_row);
    });
    for (std::size_t rank = 0; rank < by_size_.size(); ++rank) numbers_[by_size_[rank]] = rank + 1;
  }

  std::size_t size() const { return by_size_.size(); }

  void report_clusters(std::uint64_t top, const Report<Cluster>& report);
  void for_each_assignment(const Visitor<ClusterAssignment>& visit);

 private:
  class CentralLane;
  class AssignmentLane;

  std::string keywords_of(std::uint32_t cluster, std::span<const std::uint64_t> dfs,
                          std::uint64_t top) const;

  Job& job_;
  Corpus& corpus_;
  const Dictionary& terms_;
  const KMeans& kmeans_;
  std::vector<KMeans::Summary> summaries_;
  std::vector<std::uint32_t> by_size_;
  std::vector<std::uint64_t> numbers_;
  std::uint64_t documents_ = 0;
};

/// Where a `ShownDocument` lies in a `SpillBuffer`, by its row.
using DocumentPlaces = std::map<std::uint64_t, std::pair<std::uint64_t, std::size_t>>;

/// Keeps the documents whose rows are wanted.
class Clustering::CentralLane final : public RowLane {
 public:
  CentralLane(DocumentPlaces& wanted, SpillBuffer& documents)
      : wanted_(wanted), documents_(documents) {}

  void prepare(Rows& rows) override {
    const Row* row = rows.next();
    for (auto next = row != nullptr ? wanted_.lower_bound(row->index) : wanted_.end();
         row != nullptr && next != wanted_.end(); row = rows.next()) {
      if (row->index != next->first) continue;
      Buffer<char> document;
      ShownDocument::put(document, *row);
      (next++)->second = {documents_.append(document.view()), document.size()};
    }
  }

  void commit(Rows& /*rows*/) override {}

 private:
  DocumentPlaces& wanted_;
  SpillBuffer& documents_;
};

class Clustering::AssignmentLane final : public RowLane {
 public:
  AssignmentLane(const Clustering& clustering, const Visitor<ClusterAssignment>& visit)
      : clustering_(clustering), visit_(visit) {}

  void prepare(Rows& rows) override {
    documents_.clear();
    listed_rows_.clear();
    while (const Row* row = rows.next()) {
      if (row->blank) continue;
      Row bare = *row;
      bare.text = {};
      ShownDocument::put(documents_, bare);
      listed_rows_.push_back(row->index);
    }
  }

  void commit(Rows& /*rows*/) override {
    if (listed_rows_.empty()) return;
    const std::uint64_t first = listed_rows_[0];
    const auto clusters =
        clustering_.kmeans_.clusters_of(first, listed_rows_.back() + 1 - first, scratch_);
    Unpacker in(documents_.view());
    for (const std::uint64_t row : listed_rows_) {
      const std::uint32_t cluster = clusters[row - first];
      visit_({ShownDocument::take(in), cluster == no_cluster ? 0 : clustering_.numbers_[cluster]});
    }
  }

 private:
  const Clustering& clustering_;
  const Visitor<ClusterAssignment>& visit_;
  Buffer<char> documents_;
  Buffer<std::uint64_t> listed_rows_;
  Buffer<char> scratch_;
};

/// The terms that the cluster holds more often than the rest, by their log-likelihood ratio. A lone
/// cluster has no rest, and gets its commonest terms.
std::string Clustering::keywords_of(std::uint32_t cluster, std::span<const std::uint64_t> dfs,
                                    std::uint64_t top) const {
  const std::uint64_t size = summaries_[cluster].size;
  std::vector<std::pair<double, std::uint32_t>> ranked;  // by falling score, and then in byte order
  for (std::uint32_t term = 0; term < dfs.size(); ++term) {
    const std::uint64_t count = kmeans_.documents_with(term, cluster);
    const Contingency table{count, size, dfs[term] - count, documents_ - size};
    if (size == documents_ && count > 0) ranked.emplace_back(-static_cast<double>(count), term);
    if (table.favours_group()) ranked.emplace_back(-log_likelihood(table), term);
  }
  const auto best = std::span(ranked).first(std::min<std::uint64_t>(top, ranked.size()));
  std::partial_sort(ranked.data(), std::to_address(best.end()), ranked.data() + ranked.size());
  std::string keywords;
  for (const auto& scored : best) {
    keywords.append(keywords.empty() ? "" : ", ")
        .append(terms_.entries()[scored.second].key.view());
  }
  return keywords;
}

void Clustering::report_clusters(std::uint64_t top, const Report<Cluster>& report) {
  DocumentPlaces places;
  for (const std::uint32_t cluster : by_size_) places[summaries_[cluster].central_row];
  SpillBuffer documents(256 * kibibyte, job_.temp);
  corpus_.replay(
      {[&] { return std::make_unique<CentralLane>(places, documents); }, "fetch", "fetch"},
      Phase::writing);

  std::vector<std::uint64_t> dfs(terms_.entries().size());
  for (std::size_t term = 0; term < dfs.size(); ++term) {
    for (const std::uint32_t cluster : by_size_) dfs[term] += kmeans_.documents_with(term, cluster);
  }
  report([&](const Visitor<Cluster>& visit) {
    Buffer<char> scratch;
    // Ranking a cluster's terms borrows one lane's memory, so the lanes limit how many run at once.
    std::vector<std::string> keywords(corpus_.plan().lanes.lanes);
    for (std::size_t rank = 0; rank < size(); ++rank) {
      if (rank % keywords.size() == 0) {
        in_parallel(std::min(keywords.size(), size() - rank), [&](std::size_t index) {
          keywords[index] = keywords_of(by_size_[rank + index], dfs, top);
        });
      }
      const std::uint32_t cluster = by_size_[rank];
      const auto [offset, size] = places.at(summaries_[cluster].central_row);
      Unpacker in(documents.read(offset, size, scratch));
      visit({numbers_[cluster], summaries_[cluster].size, keywords[rank % keywords.size()],
             ShownDocument::take(in)});
    }
  });
}

void Clustering::for_each_assignment(const Visitor<ClusterAssignment>& visit) {
  corpus_.replay({[&] { return std::make_unique<AssignmentLane>(*this, visit); }, "fetch"},
                 Phase::writing);
}

}  // namespace

void find_clusters(Job& job, Reading reading, const ClusterOptions& options,
                   const Report<Cluster>& report,
                   const Report<ClusterAssignment>& report_assignments) {
  constexpr unsigned percent_for_centroids = 50;
  Corpus corpus(job, std::move(reading), Keep::rows, percent_for_centroids);
  const StageTimer timer(job.monitor, "cluster");
  const Dictionary terms = commonest_terms(corpus, most_centroid_terms);
  const std::size_t term_count = terms.entries().size();
  const auto clusters = static_cast<std::uint32_t>(
      std::clamp<std::uint64_t>(corpus.totals().documents.with_text, 1, options.clusters));

  const std::size_t needed =
      std::max(start_memory(term_count, clusters), KMeans::memory(term_count, clusters)) +
      terms.memory() + Sample::memory;
  if (needed > corpus.plan().assured_bytes()) {
    fail(
        "{} clusters of {} terms need {}, more than the budget leaves; raise --memory, or lower "
        "--clusters or --max-features",
        clusters, term_count, format_size(needed));
  }
  const std::size_t left = corpus.spare_memory() - needed;
  const UnitVectors vectors(job, corpus, terms, left / 8 * 6);
  const Sample sample(vectors, corpus, options.seed);
  const auto start = choose_start(job, sample, term_count, clusters, options.seed);
  KMeans kmeans(vectors, term_count, clusters, left / 4, job.temp);
  kmeans.run(sample, start);

  Clustering clustering(job, corpus, terms, kmeans);
  if (clustering.size() == 0 && corpus.vocabulary().tally().cells > 0) {
    job.warn("every weight is 0, so no document has a cluster; choose another --idf");
  }
  if (clustering.size() > 0 && clustering.size() < options.clusters) {
    job.warn(fmt::format("the documents fill only {} of the {} clusters", clustering.size(),
                         options.clusters));
  }
  clustering.report_clusters(options.top, report);
  if (!report_assignments) return;
  report_assignments(
      [&](const Visitor<ClusterAssignment>& visit) { clustering.for_each_assignment(visit); });
}

}  // namespace tfidf
