// Whether a document is kept depends on all the earlier ones, so not all of it can be parallel.
// The documents are read in waves (see waves.hpp). All threads compare a wave with an index of the
// documents kept before it. Those that match none may still match each other, if they share a rare
// term. One thread takes these in order, and compares each with what its own wave has kept. All
// threads then add the kept ones to the index.
//
// Once the index is full, the documents that match nothing in it wait for another pass, which
// starts with an empty index. That pass keeps only later documents, so an earlier match is final.
//
// Before all this, the documents that match a target, which is a document of --to, are dropped.

#include "analyses/neighbours/fates.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "analyses/neighbours/equal_texts.hpp"
#include "analyses/neighbours/index/growing_index.hpp"
#include "analyses/neighbours/index/probe.hpp"
#include "analyses/neighbours/index/wave_index.hpp"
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
      if (!probe.norms_may_reach_bar(posting) || !probe.bits_may_reach_bar(posting)) continue;
      const UnitVector kept = index.vector(posting.vector);
      if (probe.vector_may_reach_bar(kept, posting) && probe.score(kept)) earliest = posting.vector;
    }
  }
  return earliest < index.size() ? std::optional(earliest) : std::nullopt;
}

class Deduplicator {
 public:
  Deduplicator(Job& job, const VectorCorpus& corpus, double threshold, SpillArray<Fate>& fates)
      : job_(job),
        corpus_(corpus),
        threshold_(threshold),
        // The index always takes its first wave, so a wave must be far smaller than it.
        wave_bytes_(std::min(corpus.plan().wave_bytes, corpus.plan().index.count_of(128))),
        probes_(corpus.plan().workers),
        fates_(fates),
        wave_index_(wave_bytes_) {}

  void run() {
    const StageTimer timer(job_.monitor, "compare");
    const std::vector<Fate> all_kept(4096);
    while (fates_.size() < corpus_.vectors().size()) fates_.set(fates_.size(), all_kept);
    drop_equal_texts();
    std::unique_ptr<SpillList> waiting = drop_matches_of_targets();
    waiting = run_pass(waiting ? *waiting : corpus_.vectors());
    while (waiting->size() > 0) waiting = run_pass(*waiting);
    fates_.flush();
  }

 private:
  /// What is known of one vector of the wave.
  struct Verdict {
    DocumentRow document = 0;
    DocumentRow original = 0;  ///< the kept document that stands for it, or else itself
    std::uint32_t number = 0;  ///< of the original in the index
    std::uint32_t prefix_size = 0;
    bool is_new = false;     ///< it matches nothing of the earlier waves
    bool has_rival = false;  ///< it is new, and may match another that is
  };

  void drop_equal_texts() {
    Buffer<char> scratch;
    std::optional<DocumentRow> latest;
    std::uint64_t repeats = 0;  // of `latest`
    const auto store_repeats = [&] {
      if (latest) fates_.set(*latest, {false, repeats});
      fates_.flush();
    };
    find_equal_texts(job_, corpus_, [&](DocumentRow repeat, DocumentRow original) {
      if (original != latest) {
        store_repeats();
        latest = original;
        repeats = fates_.get(original, scratch).value;
      }
      ++repeats;
      fates_.set(repeat, {true, original});
    });
    store_repeats();
  }

  GrowingIndex make_index(const SpillList& store) const {
    return {store, corpus_.plan().index.without(wave_bytes_ * WaveIndex::cost_per_byte).bytes(),
            probes_.size()};
  }

  /// Indexes as many targets at a time as fit. Returns the vectors of the documents that match
  /// none, or null if there are no targets.
  std::unique_ptr<SpillList> drop_matches_of_targets() {
    const SpillList& all = corpus_.vectors();
    std::unique_ptr<SpillList> left;
    for (std::uint64_t next = corpus_.first_source_rows(); next < all.size();) {
      GrowingIndex index = make_index(all);
      for (Waves waves(all, next, all.size(), wave_bytes_); waves.next();
           next = waves.end_of_wave()) {
        check_stop(job_.stop);
        wave_kept_.clear();
        for (const UnitVector target : waves.vectors()) {
          wave_kept_.push_back({target, prefix_size(target, threshold_)});
        }
        index.add(wave_kept_, 0);
        if (index.is_full()) break;
      }
      left = left ? drop_matches(index, *left, left->size())
                  : drop_matches(index, all, corpus_.first_source_rows());
    }
    return left;
  }

  /// Returns those of the store's first `count` vectors that match nothing in the index.
  std::unique_ptr<SpillList> drop_matches(const GrowingIndex& index, const SpillList& store,
                                          std::uint64_t count) {
    auto left = std::make_unique<SpillList>(0, job_.temp);
    for (Waves waves(store, 0, count, wave_bytes_); waves.next();) {
      match_wave(index, waves);
      for (std::size_t at = 0; at < verdicts_.size(); ++at) {
        if (verdicts_[at].is_new) {
          left->add(waves.vectors()[at].bytes());
        } else {
          fates_.set(verdicts_[at].document, {true, verdicts_[at].original});
        }
      }
    }
    left->flush();
    return left;
  }

  /// Returns the vectors that must wait for the next pass.
  std::unique_ptr<SpillList> run_pass(const SpillList& store) {
    auto waiting = std::make_unique<SpillList>(0, job_.temp);
    GrowingIndex index = make_index(store);
    repeats_ = {};
    for (Waves waves(store, 0, store.size(), wave_bytes_); waves.next();) {
      match_wave(index, waves);
      if (!index.is_full()) settle_wave(index, waves);
      record_wave(index, waves.vectors(), *waiting);
      const std::uint64_t undecided = store.size() - waves.end_of_wave() + waiting->size();
      corpus_.show_progress(1 - static_cast<double>(undecided) /
                                    static_cast<double>(corpus_.vectors().size()));
    }
    for (std::uint32_t kept = 0; kept < index.size(); ++kept) {
      if (repeats_[kept] > 0) fates_.set(index.vector(kept).document(), {false, repeats_[kept]});
    }
    waiting->flush();
    return waiting;
  }

  void match_wave(const GrowingIndex& index, const Waves& waves) {
    const std::span<const UnitVector> vectors = waves.vectors();
    verdicts_.resize(vectors.size());
    wave_index_.start(vectors);
    waves.for_each_piece(probes_.size(), [&](std::size_t worker, const Waves::Piece& piece) {
      check_stop(job_.stop);
      for (std::size_t at = piece.begin; at < piece.end; ++at) {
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
    waves.for_each_piece(probes_.size(), [&](std::size_t /*worker*/, const Waves::Piece& piece) {
      for (std::size_t at = piece.begin; at < piece.end; ++at) {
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
                   SpillList& waiting) {
    repeats_.resize(index.size());
    for (std::size_t at = 0; at < vectors.size(); ++at) {
      const Verdict& verdict = verdicts_[at];
      if (verdict.is_new && index.is_full()) {
        waiting.add(vectors[at].bytes());
      } else if (verdict.original != verdict.document) {
        ++repeats_[verdict.number];
        fates_.set(verdict.document, {true, verdict.original});
      }
    }
  }

  Job& job_;
  const VectorCorpus& corpus_;
  double threshold_;
  std::size_t wave_bytes_;
  std::vector<Probe> probes_;
  SpillArray<Fate>& fates_;        ///< by row
  Buffer<std::uint64_t> repeats_;  ///< for each vector of this pass's index

  WaveIndex wave_index_;
  std::vector<Verdict> verdicts_;
  std::vector<GrowingIndex::Addition> wave_kept_;
};

}  // namespace

void decide_fates(Job& job, const VectorCorpus& corpus, double threshold, SpillArray<Fate>& fates) {
  Deduplicator(job, corpus, threshold, fates).run();
}

}  // namespace tfidf::neighbours
