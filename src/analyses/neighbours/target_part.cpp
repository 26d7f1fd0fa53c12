#include "analyses/neighbours/target_part.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace tfidf::neighbours {
namespace {

// Documents with fewer terms are ruled out faster by `Posting::rest_bits`.
constexpr std::size_t least_accumulated_terms = 24;

}  // namespace

TargetPart::TargetPart(const VectorCorpus& corpus, std::uint64_t count, double threshold)
    : plan_(corpus.plan()),
      list_count_(std::min(
          std::bit_ceil(corpus.columns()),
          std::bit_floor(plan_.index.split(1, 3)[0].count_of(PackedIndex::list_bytes) + 1))),
      // The sums would be wrong if terms shared lists.
      accumulates_(corpus.terms_per_document() >= least_accumulated_terms &&
                   list_count_ >= corpus.columns()),
      count_(count),
      threshold_(threshold),
      vectors_(corpus.vectors(), plan_.index.bytes()) {}

bool TargetPart::has_room(std::size_t vector_bytes, std::size_t postings) const {
  const std::size_t documents = vectors_.size() + copies_.size();
  const std::size_t for_worker =
      std::min<std::uint64_t>(count_, documents) * sizeof(Pair) +
      (accumulates_ ? vectors_.size() * Accumulator::bytes_per_vector : vectors_.size() / 4);
  const std::size_t memory = vector_bytes + postings * sizeof(Posting) +
                             list_count_ * PackedIndex::list_bytes + known_.peak_memory(1) +
                             chains_.bytes() + copies_.bytes() + plan_.workers * for_worker;
  return vectors_.size() == 0 || plan_.index.holds(memory);
}

bool TargetPart::add(UnitVector vector) {
  const auto find_known = [&] {
    return known_.find(vector.hash(), [&](const KnownVector& known) {
      return vectors_[known.number - 1].has_same_weights(vector);
    });
  };
  const KnownVector known = known_[find_known()];
  if (known.empty()) {
    const std::size_t postings = posting_count_ + prefix_size(vector, threshold_);
    if (!has_room(vectors_.memory_with(vector), postings)) return false;
    posting_count_ = postings;
    vectors_.add(vector);
    chains_.push_back({});
    known_.add_room(1);
    known_[find_known()] = {vector.hash(), vectors_.size()};
    return true;
  }
  // Ties go to the earlier document, so later copies are nobody's neighbours. With the first
  // document, one more than the count is kept, because the query may be among them.
  Chain& chain = chains_[known.number - 1];
  if (chain.size >= count_) return true;
  if (!has_room(vectors_.memory(), posting_count_)) return false;
  const std::uint32_t copy = copies_.size();
  (chain.size++ == 0 ? chain.first : copies_[chain.last].next) = copy;
  chain.last = copy;
  copies_.push_back({vector.document(), 0});
  return true;
}

void TargetPart::finish() {
  index_.emplace(vectors_, threshold_, posting_count_, list_count_);
  if (!accumulates_) index_->sort_by_mass();
}

NeighbourFinder::NeighbourFinder(const TargetPart& part)
    : part_(part), best_(part.count_), scored_(part.vectors_.size() / 64 + 1) {
  if (part.accumulates_) accumulator_.emplace(part.vectors_.size());
}

std::span<const Pair> NeighbourFinder::find(UnitVector query) {
  for (const std::uint32_t word : marked_words_) scored_[word] = 0;
  marked_words_.clear();
  best_.clear();
  document_ = query.document();

  const PackedIndex& index = *part_.index_;
  for (const std::uint32_t term : query.terms().first(std::min<std::size_t>(query.size(), 4))) {
    index.prefetch(term);
  }
  probe_.start(query, part_.threshold_);
  if (accumulator_) {
    accumulate();
  } else {
    while (probe_.next_term()) scan(index.postings(probe_.term()));
  }
  return best_.sort();
}

void NeighbourFinder::accumulate() {
  while (probe_.next_term()) {
    accumulator_->add(part_.index_->postings(probe_.term()), probe_.weight(), probe_.rest_norm());
  }
  accumulator_->drain(part_.threshold_, [&](std::uint32_t vector, double bound) {
    if (bound >= probe_.bar() - bound_slack) consider(vector);
  });
}

// A few postings at a time pass through each test in turn. So the tests take no branches, and the
// vectors that pass are fetched from memory together.
void NeighbourFinder::scan(std::span<const Posting> postings) {
  std::array<const Posting*, 64> candidates;
  while (!postings.empty() && !probe_.is_too_light(postings.front())) {
    const auto chunk = postings.first(std::min(postings.size(), candidates.size()));
    postings = postings.subspan(chunk.size());
    std::size_t count = 0;
    for (const Posting& posting : chunk) {
      candidates[count] = &posting;
      count += probe_.norms_may_reach_bar(posting) ? 1 : 0;
    }
    const auto keep_if = [&](auto passes) {
      for (const Posting* posting : std::span(candidates).first(std::exchange(count, 0))) {
        candidates[count] = posting;
        count += passes(*posting) ? 1 : 0;
      }
    };
    keep_if([&](const Posting& posting) { return probe_.bits_may_reach_bar(posting); });
    keep_if([&](const Posting& posting) {
      part_.vectors_.prefetch(posting.vector);
      return mark_scored(posting.vector);
    });
    const auto passed = std::span(candidates).first(count);
    for (const Posting* posting : passed) part_.vectors_[posting->vector].prefetch();
    for (const Posting* posting : passed) {
      const UnitVector vector = part_.vectors_[posting->vector];
      // Most queries meet only themselves, and then need no table of their terms.
      if (vector.document() == document_ || probe_.vector_may_reach_bar(vector, *posting)) {
        consider(posting->vector);
      }
    }
  }
}

bool NeighbourFinder::mark_scored(std::uint32_t vector) {
  std::uint64_t& word = scored_[vector / 64];
  const std::uint64_t bit = std::uint64_t{1} << vector % 64;
  if ((word & bit) != 0) return false;
  if (word == 0) marked_words_.push_back(vector / 64);
  word |= bit;
  return true;
}

void NeighbourFinder::consider(std::uint32_t number) {
  const UnitVector vector = part_.vectors_[number];
  const TargetPart::Chain& chain = part_.chains_[number];
  if (vector.document() == document_ && chain.size == 0) return;
  const std::optional<double> score = probe_.score(vector);
  if (!score) return;
  std::uint32_t next = chain.first;
  if (!offer(vector.document(), *score)) return;
  while (next != 0 && offer(part_.copies_[next].document, *score)) next = part_.copies_[next].next;
}

bool NeighbourFinder::offer(DocumentRow other, double score) {
  if (other == document_) return true;
  if (!best_.offer({document_, other, score})) return false;
  if (best_.is_full()) probe_.raise_bar(best_.worst().score);
  return true;
}

}  // namespace tfidf::neighbours
