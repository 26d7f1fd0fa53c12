// Whether a document is kept depends on all the earlier ones, so only the search can be parallel.
// Each wave is compared, on all threads, with the documents kept before it. Those that match none
// are then taken in order, and compared with just the ones that their own wave has kept.
//
// Once the index is full, the documents that match nothing in it wait for another pass, which
// starts with an empty index. All that it keeps comes later in the input, so a match is final.
#include "analyses/neighbours/dedupe.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "analyses/neighbours/index/growing_index.hpp"
#include "analyses/neighbours/index/probe.hpp"
#include "analyses/neighbours/pair_runs.hpp"
#include "analyses/neighbours/vectors/vector_corpus.hpp"
#include "analyses/neighbours/vectors/waves.hpp"

namespace tfidf::neighbours {
namespace {

/// The kept documents of one pass, numbered from 0.
class KeptIndex {
 public:
  KeptIndex(double threshold, const SpillBuffer& store, std::size_t memory_limit)
      : threshold_(threshold), index_(threshold, store, memory_limit) {}

  std::uint32_t size() const { return index_.size(); }
  DocumentRef document(std::uint32_t kept) const { return index_.vector(kept).document(); }
  std::uint64_t repeats(std::uint32_t kept) const { return repeats_[kept]; }
  void count_repeat(std::uint32_t kept) { ++repeats_[kept]; }

  /// Once it has refused a vector, it refuses all.
  bool add(UnitVector vector) {
    full_ = full_ || !index_.add(vector, repeats_.bytes());
    if (!full_) repeats_.push_back(1);
    return !full_;
  }

  /// The earliest from `first` on that reaches the threshold with the query. Thread-safe.
  std::optional<std::uint32_t> earliest_match(Probe& probe, UnitVector query,
                                              std::uint32_t first) const {
    std::uint32_t earliest = size();
    probe.start(query, threshold_);
    while (earliest > first && probe.next_term()) {
      const std::span<const Posting> postings = index_.postings(probe.term());
      std::size_t begin = first == 0 ? 0 : postings.size();
      while (begin > 0 && postings[begin - 1].vector >= first) --begin;
      for (const Posting& posting : postings.subspan(begin)) {
        if (posting.vector >= earliest) break;
        if (!probe.norms_may_reach_bar(posting) || !probe.signature_may_reach_bar(posting))
          continue;
        const UnitVector kept = index_.vector(posting.vector);
        if (probe.vector_may_reach_bar(kept, posting) && probe.score(kept))
          earliest = posting.vector;
      }
    }
    return earliest < size() ? std::optional(earliest) : std::nullopt;
  }

  void prefetch(UnitVector query) const {
    for (const std::uint32_t term : query.terms().first(std::min<std::size_t>(query.size(), 3))) {
      index_.prefetch(term);
    }
  }

 private:
  double threshold_;
  GrowingIndex index_;
  Buffer<std::uint64_t> repeats_;
  bool full_ = false;
};

class Deduplicator {
 public:
  Deduplicator(Job& job, const VectorCorpus& corpus, double threshold)
      : job_(job),
        corpus_(corpus),
        threshold_(threshold),
        probes_(corpus.plan().workers),
        dropped_(corpus.plan().results_bytes / 3 * 2, job.temp),
        repeated_(corpus.plan().results_bytes / 3, job.temp) {}

  void run() {
    const StageTimer timer(job_.monitor, "compare");
    std::unique_ptr<SpillBuffer> waiting = run_pass(corpus_.vectors());
    while (waiting->size() > 0) waiting = run_pass(*waiting);
  }

  void for_each_kept(const Visitor<KeptDocument>& visit) const {
    SpillWindow window(repeated_, 65536);
    std::uint64_t offset = 0;
    for_each_document([&](DocumentRef document, const ShownDocument& shown, DocumentRef kept) {
      if (kept != document) return;
      const bool repeated =
          offset < repeated_.size() && window.read_fixed<Repeated>(offset).document == document;
      visit({shown, repeated ? window.read_fixed<Repeated>(offset).repeats : 1});
      if (repeated) offset += sizeof(Repeated);
    });
  }

  void for_each_assignment(const Visitor<DuplicateAssignment>& visit) const {
    DocumentReader originals(corpus_, DocumentReader::Order::random);
    for_each_document([&](DocumentRef document, const ShownDocument& shown, DocumentRef kept) {
      visit({shown, kept == document ? shown : originals.read(kept)});
    });
  }

 private:
  struct Repeated {
    DocumentRef document;
    std::uint64_t repeats;
  };

  /// Returns the vectors that must wait for the next pass.
  std::unique_ptr<SpillBuffer> run_pass(const SpillBuffer& store) {
    auto waiting = std::make_unique<SpillBuffer>(0, job_.temp);
    KeptIndex index(threshold_, store, corpus_.plan().index_bytes);
    for (Waves waves(store, corpus_.plan().wave_bytes); waves.next();) {
      match_wave(index, waves);
      settle_wave(index, waves.vectors(), *waiting);
      const double undecided = static_cast<double>(store.size()) * (1 - waves.share_read()) +
                               static_cast<double>(waiting->size());
      corpus_.show_progress(1 - undecided / static_cast<double>(corpus_.vectors().size()));
    }
    dropped_.end_run();
    store_repeats(index);
    return waiting;
  }

  void match_wave(const KeptIndex& index, const Waves& waves) {
    const std::span<const UnitVector> vectors = waves.vectors();
    matches_.resize(vectors.size());
    waves.share_out(probes_.size(), [&](std::size_t worker, const Waves::Slice& slice) {
      check_stop(job_.stop);
      for (std::size_t at = slice.begin; at < slice.end; ++at) {
        if (at + 2 < slice.end) index.prefetch(vectors[at + 2]);
        matches_[at] = index.earliest_match(probes_[worker], vectors[at], 0);
      }
    });
  }

  void settle_wave(KeptIndex& index, std::span<const UnitVector> vectors, SpillBuffer& waiting) {
    const StageTimer timer(job_.monitor, "index");
    const std::uint32_t first_of_wave = index.size();
    wave_dropped_.clear();
    wave_waiting_.clear();
    for (std::size_t at = 0; at < vectors.size(); ++at) {
      if (at + 4 < vectors.size() && !matches_[at + 4]) index.prefetch(vectors[at + 4]);
      std::optional<std::uint32_t> match = matches_[at];
      if (!match && index.size() > first_of_wave) {
        match = index.earliest_match(probes_[0], vectors[at], first_of_wave);
      }
      if (match) {
        index.count_repeat(*match);
        wave_dropped_.push_back({vectors[at].document(), index.document(*match), 0});
      } else if (!index.add(vectors[at])) {
        wave_waiting_.append(vectors[at].bytes());
      }
    }
    dropped_.extend_run(std::array{dropped_.store(wave_dropped_)});
    waiting.append(wave_waiting_.view());
  }

  void store_repeats(const KeptIndex& index) {
    Buffer<Repeated> some;
    for (std::uint32_t kept = 0; kept < index.size(); ++kept) {
      if (index.repeats(kept) > 1) some.push_back({index.document(kept), index.repeats(kept)});
      if (some.size() == 4096 || kept + 1 == index.size()) {
        repeated_.append(some.view());
        some.clear();
      }
    }
  }

  /// Visits each document with the kept one that stands for it.
  template <class Visit>
  void for_each_document(Visit visit) const {
    DocumentReader reader(corpus_, DocumentReader::Order::rising);
    auto merge = dropped_.merged();
    const PairRuns::Cursor* dropped = merge.next();
    for (DocumentRef document = 0; document < corpus_.documents().size();
         document = reader.following()) {
      check_stop(job_.stop);
      const bool is_dropped = dropped != nullptr && dropped->pair().document == document;
      visit(document, reader.read(document), is_dropped ? dropped->pair().other : document);
      if (is_dropped) dropped = merge.next();
    }
  }

  Job& job_;
  const VectorCorpus& corpus_;
  double threshold_;
  std::vector<Probe> probes_;
  PairRuns dropped_;      ///< each with the document that it repeats, and no score
  SpillBuffer repeated_;  ///< a `Repeated` for each kept document with repeats, in input order

  std::vector<std::optional<std::uint32_t>> matches_;  ///< for each vector of the wave
  std::vector<Pair> wave_dropped_;
  Buffer<char> wave_waiting_;
};

}  // namespace
}  // namespace tfidf::neighbours

namespace tfidf {

void deduplicate(Job& job, Reading reading, double min_score,
                 const std::function<void(const Deduplicated&)>& report) {
  const double threshold = min_score - neighbours::score_tolerance;
  const neighbours::VectorCorpus corpus(job, std::move(reading), threshold);
  neighbours::Deduplicator deduplicator(job, corpus, threshold);
  deduplicator.run();
  corpus.show_writing();
  const StageTimer timer(job.monitor, "write");
  report({[&](const auto& visit) { deduplicator.for_each_kept(visit); },
          [&](const auto& visit) { deduplicator.for_each_assignment(visit); }});
}

}  // namespace tfidf
