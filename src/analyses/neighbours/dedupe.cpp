// Whether a document is kept depends on all the earlier ones, so not all of it can be parallel.
// Each wave is compared, on all threads, with the documents kept before it. Some match none of
// those, but share a rare term with each other. They are taken in order, and compared with the ones
// that their own wave has kept. All threads then add the kept ones to the index.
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

#include "analyses/neighbours/duplicates.hpp"
#include "analyses/neighbours/index/growing_index.hpp"
#include "analyses/neighbours/index/probe.hpp"
#include "analyses/neighbours/index/wave_index.hpp"
#include "analyses/neighbours/pair_runs.hpp"
#include "analyses/neighbours/vectors/vector_corpus.hpp"
#include "analyses/neighbours/vectors/waves.hpp"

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
      if (!probe.norms_may_reach_bar(posting) || !probe.signature_may_reach_bar(posting)) continue;
      const UnitVector kept = index.vector(posting.vector);
      if (probe.vector_may_reach_bar(kept, posting) && probe.score(kept)) earliest = posting.vector;
    }
  }
  return earliest < index.size() ? std::optional(earliest) : std::nullopt;
}

class Deduplicator {
 public:
  Deduplicator(Job& job, const VectorCorpus& corpus, double threshold)
      : job_(job),
        corpus_(corpus),
        threshold_(threshold),
        // The index always takes its first wave, so a wave must be far smaller than it.
        wave_bytes_(std::min(corpus.plan().wave_bytes, corpus.plan().index_bytes / 128)),
        probes_(corpus.plan().workers),
        dropped_(corpus.plan().results_bytes / 3 * 2, job.temp),
        repeated_(corpus.plan().results_bytes / 3, job.temp),
        wave_index_(wave_bytes_) {}

  void run() {
    const StageTimer timer(job_.monitor, "compare");
    std::unique_ptr<SpillBuffer> waiting = run_pass(corpus_.vectors());
    while (waiting->size() > 0) waiting = run_pass(*waiting);
  }

  Duplicates duplicates() const { return {job_, corpus_, dropped_, repeated_}; }

 private:
  /// What is known of one vector of the wave.
  struct Verdict {
    DocumentRef document = 0;
    DocumentRef original = 0;  ///< the kept document that stands for it, or else itself
    std::uint32_t number = 0;  ///< of the original in the index
    std::uint32_t prefix_size = 0;
    bool is_new = false;     ///< it matches nothing of the earlier waves
    bool has_rival = false;  ///< it is new, and may match another that is
  };

  /// Returns the vectors that must wait for the next pass.
  std::unique_ptr<SpillBuffer> run_pass(const SpillBuffer& store) {
    auto waiting = std::make_unique<SpillBuffer>(0, job_.temp);
    GrowingIndex index(store, corpus_.plan().index_bytes - wave_bytes_ * WaveIndex::cost_per_byte,
                       probes_.size());
    repeats_ = {};
    for (Waves waves(store, wave_bytes_); waves.next();) {
      match_wave(index, waves);
      if (!index.is_full()) settle_wave(index, waves);
      record_wave(index, waves.vectors(), *waiting);
      const double undecided = static_cast<double>(store.size()) * (1 - waves.share_read()) +
                               static_cast<double>(waiting->size());
      corpus_.show_progress(1 - undecided / static_cast<double>(corpus_.vectors().size()));
    }
    dropped_.end_run();
    store_repeats(index);
    return waiting;
  }

  void match_wave(const GrowingIndex& index, const Waves& waves) {
    const std::span<const UnitVector> vectors = waves.vectors();
    verdicts_.resize(vectors.size());
    wave_index_.start(vectors);
    waves.share_out(probes_.size(), [&](std::size_t worker, const Waves::Slice& slice) {
      check_stop(job_.stop);
      for (std::size_t at = slice.begin; at < slice.end; ++at) {
        if (at + 2 < slice.end) {
          const std::span<const std::uint32_t> soon = vectors[at + 2].terms();
          for (const std::uint32_t term : soon.first(std::min<std::size_t>(soon.size(), 3))) {
            index.prefetch(term);
          }
        }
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
    waves.share_out(probes_.size(), [&](std::size_t /*worker*/, const Waves::Slice& slice) {
      for (std::size_t at = slice.begin; at < slice.end; ++at) {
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
                   SpillBuffer& waiting) {
    repeats_.resize(index.size());
    wave_dropped_.clear();
    wave_waiting_.clear();
    const bool is_full = index.is_full();
    for (std::size_t at = 0; at < vectors.size(); ++at) {
      const Verdict& verdict = verdicts_[at];
      if (verdict.is_new && is_full) {
        wave_waiting_.append(vectors[at].bytes());
      } else if (verdict.original == verdict.document) {
        repeats_[verdict.number] = 1;
      } else {
        ++repeats_[verdict.number];
        wave_dropped_.push_back({verdict.document, verdict.original, 0});
      }
    }
    dropped_.extend_run(std::array{dropped_.store(wave_dropped_)});
    waiting.append(wave_waiting_.view());
  }

  void store_repeats(const GrowingIndex& index) {
    Buffer<Repeated> some;
    for (std::uint32_t kept = 0; kept < index.size(); ++kept) {
      if (repeats_[kept] > 1) some.push_back({index.vector(kept).document(), repeats_[kept]});
      if (some.size() == 4096 || kept + 1 == index.size()) {
        repeated_.append(some.view());
        some.clear();
      }
    }
  }

  Job& job_;
  const VectorCorpus& corpus_;
  double threshold_;
  std::size_t wave_bytes_;
  std::vector<Probe> probes_;
  PairRuns dropped_;      ///< each with the document that it repeats, and no score
  SpillBuffer repeated_;  ///< a `Repeated` for each kept document with repeats, in input order

  Buffer<std::uint64_t> repeats_;  ///< for each vector of this pass's index

  WaveIndex wave_index_;
  std::vector<Verdict> verdicts_;
  std::vector<GrowingIndex::Addition> wave_kept_;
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
  const neighbours::Duplicates duplicates = deduplicator.duplicates();
  report({[&](const auto& visit) { duplicates.for_each_kept(visit); },
          [&](const auto& visit) { duplicates.for_each_assignment(visit); }});
}

}  // namespace tfidf
