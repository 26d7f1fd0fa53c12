#include "analyses/clusters/cluster_keywords.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analyses/common/phrase_choice.hpp"
#include "analyses/keywords/scores.hpp"
#include "support/parallel.hpp"
#include "support/top_k.hpp"
#include "text/filters/phrases.hpp"

namespace tfidf {
namespace {

/// The score is negated, so that the least pair is the best and a tie goes by byte order.
using RankedTerm = std::pair<double, std::uint32_t>;

class TermRanker {
 public:
  explicit TermRanker(const FinishedClusters& clusters)
      : clusters_(clusters), dfs_(clusters.terms.size()) {
    for (const KMeans::Summary& summary : clusters.summaries) documents_ += summary.size;
    for (std::size_t term = 0; term < dfs_.size(); ++term) {
      for (std::uint32_t cluster = 0; cluster < clusters.summaries.size(); ++cluster)
        dfs_[term] += clusters.kmeans.documents_with(term, cluster);
    }
  }

  std::vector<RankedTerm> best_of(std::uint32_t cluster, std::uint64_t top) const {
    const std::uint64_t size = clusters_.summaries[cluster].size;
    TopK<RankedTerm, std::less<>{}> best(top);
    for (std::uint32_t term = 0; term < dfs_.size(); ++term) {
      const std::uint64_t count = clusters_.kmeans.documents_with(term, cluster);
      const Contingency table{count, size, dfs_[term] - count, documents_ - size};
      if (size == documents_ && count > 0) best.offer({-static_cast<double>(count), term});
      if (table.favours_group()) best.offer({-log_likelihood(table), term});
    }
    const std::span<const RankedTerm> sorted = best.sort();
    return {sorted.begin(), sorted.end()};
  }

 private:
  const FinishedClusters& clusters_;
  std::vector<std::uint64_t> dfs_;
  std::uint64_t documents_ = 0;
};

void add_documents(const FinishedClusters& clusters, GroupRecords& records) {
  std::mutex mutex;
  Buffer<char> scratch;
  Buffer<char> packed;
  std::vector<std::uint64_t> terms;
  clusters.vectors.for_each([&](const VectorBatch& batch, std::size_t /*worker*/) {
    const std::lock_guard lock(mutex);
    const auto homes = clusters.kmeans.clusters_of(batch.rows.first(), batch.rows.size(), scratch);
    for (std::size_t index = 0; index < homes.size(); ++index) {
      if (homes[index] == no_cluster) continue;
      terms.clear();
      for (const Coordinate coordinate : batch[index].coordinates) terms.push_back(coordinate.term);
      packed.clear();
      GroupRecords::pack_terms(terms, packed);
      records.add(homes[index], {}, packed.view());
    }
  });
  records.finish();
}

std::vector<RankedTerm> distinct_phrases(const FinishedClusters& clusters, std::uint32_t cluster,
                                         std::span<const RankedTerm> best, std::uint64_t top,
                                         GroupRecords& records) {
  std::vector<std::uint64_t> terms;
  std::vector<PhraseCandidate> candidates;
  Buffer<char> scratch;
  for (const auto& [negated_score, term] : best) {
    terms.push_back(term);
    candidates.push_back({std::string(clusters.terms.get(term, scratch)), -negated_score,
                          clusters.kmeans.documents_with(term, cluster)});
  }
  records.load(cluster, terms);
  std::vector<RankedTerm> listed;
  for (const std::uint32_t index : choose_phrases(candidates, top, records))
    listed.push_back(best[index]);
  return listed;
}

}  // namespace

ClusterKeywords::ClusterKeywords(Job& job, const FinishedClusters& clusters, std::uint64_t top,
                                 Budget memory)
    : joined_(memory.take_one_in(4), job.temp) {
  std::optional<GroupRecords> records;
  if (has_phrases(job.settings.terms))
    add_documents(clusters, records.emplace(memory, job.temp, job.stop));
  const TermRanker ranker(clusters);
  const PhraseSpeller speller(job.settings.terms);
  Buffer<char> scratch;
  std::string spelled;
  // Ranking a cluster's terms borrows one lane's memory, so the lanes limit how many run at once.
  std::vector<std::vector<RankedTerm>> ranked(clusters.vectors.workers());
  const auto count = static_cast<std::uint32_t>(clusters.summaries.size());
  for (std::uint32_t cluster = 0; cluster < count; ++cluster) {
    if (cluster % ranked.size() == 0) {
      in_parallel(std::min<std::size_t>(ranked.size(), count - cluster), [&](std::size_t index) {
        ranked[index] = ranker.best_of(cluster + index, records ? phrase_candidates_for(top) : top);
      });
    }
    std::vector<RankedTerm>& best = ranked[cluster % ranked.size()];
    if (records) best = distinct_phrases(clusters, cluster, best, top, *records);
    std::string joined;
    for (const auto& [negated_score, term] : best) {
      joined.append(joined.empty() ? "" : ", ");
      joined.append(speller.spell(clusters.terms.get(term, scratch), spelled));
    }
    joined_.add(joined);
  }
  joined_.flush();
}

}  // namespace tfidf
