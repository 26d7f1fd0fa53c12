#include "analyses/neighbours/similar.hpp"

#include <utility>
#include <vector>

#include "analyses/neighbours/pair_runs.hpp"
#include "analyses/neighbours/target_part.hpp"
#include "analyses/neighbours/vectors/vector_corpus.hpp"
#include "analyses/neighbours/vectors/waves.hpp"

namespace tfidf::neighbours {
namespace {

/// Indexes one part of the targets at a time, and searches it for the neighbours of all documents.
class SimilarSearch {
 public:
  SimilarSearch(Job& job, const VectorCorpus& corpus, std::uint64_t count, double threshold)
      : job_(job),
        corpus_(corpus),
        count_(count),
        threshold_(threshold),
        pairs_(corpus.plan().results_bytes, job.temp) {}

  void run() {
    if (corpus_.vectors().size() == 0) return;
    const StageTimer timer(job_.monitor, "index");
    std::optional<TargetPart> part;
    std::uint64_t part_bytes = 0;
    for (Waves waves(corpus_.targets(), corpus_.plan().wave_bytes); waves.next();) {
      check_stop(job_.stop);
      const std::span<const UnitVector> vectors = waves.vectors();
      for (std::size_t at = 0; at < vectors.size(); ++at) {
        const UnitVector vector = vectors[at];
        if (part) part->prefetch(vectors.subspan(at));
        if (!part || !part->add(vector)) {
          if (part) search(*part, std::exchange(part_bytes, 0));
          part.emplace(corpus_, count_, threshold_).add(vector);
        }
        part_bytes += vector.bytes().size();
      }
    }
    if (part) search(*part, part_bytes);
  }

  void for_each(const Visitor<Parts<SimilarPair>>& visit) const {
    PartGatherer<SimilarPair> parts(corpus_.plan().parts, visit);
    // A usual line holds two documents and a score. A section's lines should fill about a quarter
    // of their buffer.
    const std::uint64_t line_bytes = 2 * corpus_.bytes_per_document() + 16;
    pairs_.for_each_section(Listing::part_memory / 4 / line_bytes + 1, [&](const auto& section) {
      parts.add([this, section](const auto& visit_pair) { for_each_in(section, visit_pair); });
    });
    parts.flush();
  }

 private:
  using Extents = std::vector<PairRuns::Extent>;

  void for_each_in(const PairRuns::Section& section, const Visitor<SimilarPair>& visit) const {
    DocumentReader documents(corpus_, DocumentReader::Order::rising);
    DocumentReader others(corpus_, DocumentReader::Order::random);
    SimilarPair shown{};
    std::optional<DocumentRef> current;
    std::uint64_t listed = 0;
    auto merge = pairs_.merged(section);
    while (const PairRuns::Cursor* cursor = merge.next()) {
      const Pair& pair = cursor->pair();
      if (pair.document != current) {
        check_stop(job_.stop);
        current = pair.document;
        shown.document = documents.read(pair.document);
        listed = 0;
      }
      if (listed++ >= count_) continue;  // each part of the index gave its own best
      shown.other = others.read(pair.other);
      shown.score = pair.score;
      visit(shown);
    }
  }

  /// Adds one run of pairs. `part_bytes` is how much of the targets the part stands for.
  void search(TargetPart& part, std::uint64_t part_bytes) {
    part.finish();
    const StageTimer timer(job_.monitor, "compare");
    const SearchPlan& plan = corpus_.plan();
    std::vector<NeighbourFinder> finders;
    finders.reserve(plan.workers);
    while (finders.size() < plan.workers) finders.emplace_back(part);

    const double part_share =
        static_cast<double>(part_bytes) / static_cast<double>(corpus_.targets().size());
    for (Waves waves(corpus_.vectors(), plan.wave_bytes); waves.next();) {
      std::vector<Extents> found(waves.slice_count());
      waves.share_out(plan.workers, [&](std::size_t worker, const Waves::Slice& slice) {
        check_stop(job_.stop);
        found[slice.index] = store_neighbours(
            finders[worker], waves.vectors().subspan(slice.begin, slice.end - slice.begin));
      });
      Extents in_order;
      for (const Extents& some : found) in_order.insert(in_order.end(), some.begin(), some.end());
      pairs_.extend_run(in_order);
      corpus_.show_progress(share_done_ + part_share * waves.share_read());
    }
    pairs_.end_run();
    share_done_ += part_share;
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
  std::uint64_t count_;
  double threshold_;
  PairRuns pairs_;
  double share_done_ = 0;
};

}  // namespace
}  // namespace tfidf::neighbours

namespace tfidf {

void find_similar(Job& job, Reading reading, const NeighbourRequest& request,
                  const Report<Parts<SimilarPair>>& report) {
  const double threshold = request.min_score - neighbours::score_tolerance;
  const neighbours::VectorCorpus corpus(job, std::move(reading), threshold, request.target_path);
  neighbours::SimilarSearch search(job, corpus, request.count, threshold);
  search.run();
  corpus.show_writing();
  const StageTimer timer(job.monitor, "write");
  report([&](const Visitor<Parts<SimilarPair>>& visit) { search.for_each(visit); });
}

}  // namespace tfidf
