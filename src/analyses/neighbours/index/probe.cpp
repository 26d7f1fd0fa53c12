#include "analyses/neighbours/index/probe.hpp"

#include <algorithm>
#include <utility>

namespace tfidf::neighbours {

void Probe::start(UnitVector query, double bar) {
  query_ = query;
  bar_ = bar;
  terms_taken_ = 0;
  buckets_filled_ = false;
  if (mass_from_.size() <= query.size()) {
    mass_from_.resize(query.size() + 1);
    bits_from_.resize(query.size() + 1);
  }
  bit_mass_.fill(0);
  double mass = mass_from_[query.size()] = 0;
  std::uint64_t bits = bits_from_[query.size()] = 0;
  for (std::size_t at = query.size(); at-- > 0;) {
    const double square = query.weights()[at] * query.weights()[at];
    const unsigned bit = Posting::bit_of(query.terms()[at]);
    bit_mass_[bit] += square;
    mass_from_[at] = mass += square;
    bits_from_[at] = bits |= std::uint64_t{1} << bit;
  }
}

bool Probe::next_term() {
  // With more terms than this, nearly all of the 64 bits are set.
  constexpr std::size_t most_terms_for_bits = 48;
  if (terms_taken_ == query_.size() || mass_from_[terms_taken_] < least_mass(bar_)) return false;
  weight_ = query_.weights()[terms_taken_++];
  double& bit_mass = bit_mass_[Posting::bit_of(term())];
  bit_mass = std::max(bit_mass - weight_ * weight_, 0.0);
  rest_bits_ = bits_from_[terms_taken_];
  bits_help_ = query_.size() - terms_taken_ <= most_terms_for_bits;
  return true;
}

void Probe::fill_buckets() {
  for (const std::uint32_t bucket : used_buckets_) {
    bucket_weights_[bucket] = 0;
    chain_heads_[bucket] = 0;
  }
  // Few terms should collide, but a huge document must not take a table many times its size.
  const std::size_t size = query_.size();
  const std::size_t buckets =
      std::bit_ceil(std::max(size, std::clamp<std::size_t>(16 * size, 1024, 8192)));
  bucket_shift_ = 32 - std::countr_zero(buckets);
  if (bucket_weights_.size() < buckets) {
    bucket_weights_.resize(buckets);
    chain_heads_.resize(buckets);
  }
  used_buckets_.resize(size);
  chain_links_.resize(size);
  for (std::size_t at = 0; at < size; ++at) {
    const std::uint32_t bucket = used_buckets_[at] = bucket_of(query_.terms()[at]);
    bucket_weights_[bucket] += query_.weights()[at];
    chain_links_[at] = std::exchange(chain_heads_[bucket], at + 1);
  }
  buckets_filled_ = true;
}

// A dot product that ignores collisions. That takes no branch, and can only raise the sum.
bool Probe::vector_may_reach_bar(UnitVector other, const Posting& posting) {
  constexpr std::size_t least_long_vector = 32;
  constexpr std::size_t terms_per_check = 8;
  if (!buckets_filled_) fill_buckets();
  const std::span<const std::uint32_t> terms = other.terms();
  const std::span<const double> weights = other.weights();
  const auto product = [&](std::size_t at) {
    return bucket_weights_[bucket_of(terms[at])] * weights[at];
  };
  double lacking = bar_ - bound_slack;
  std::size_t at = 0;
  if (terms.size() >= least_long_vector) {
    // A long vector is given up as soon as what is left of it is too light.
    at = std::ranges::find(terms, term()) - terms.begin();
    if (at == terms.size()) return true;  // the posting was another term's
    double mass_left = static_cast<double>(posting.scaled_mass()) / Posting::scale / Posting::scale;
    for (; at + terms_per_check <= terms.size(); at += terms_per_check) {
      double sum = 0;
      double mass = 0;
#pragma GCC unroll 8
      for (std::size_t step = 0; step < terms_per_check; ++step) {
        sum += product(at + step);
        mass += weights[at + step] * weights[at + step];
      }
      lacking -= sum;
      mass_left -= mass;
      if (lacking <= 0) return true;
      if (mass_from_[terms_taken_] * mass_left < lacking * lacking) return false;
    }
  }
  for (; at < terms.size(); ++at) lacking -= product(at);
  return lacking <= 0;
}

std::optional<double> Probe::score(UnitVector other) {
  if (!buckets_filled_) fill_buckets();
  const std::span<const std::uint32_t> terms = other.terms();

  // All vectors order their terms alike, so a pair has the same score from either side.
  double sum = 0;
  bool shares_term = false;
  for (std::size_t at = 0; at < terms.size(); ++at) {
    std::uint32_t link = chain_heads_[bucket_of(terms[at])];
    while (link != 0 && query_.terms()[link - 1] != terms[at]) link = chain_links_[link - 1];
    if (link == 0) continue;
    sum += query_.weights()[link - 1] * other.weights()[at];
    shares_term = true;
  }
  const double score = std::min(std::rint(sum * 1e12) / 1e12, 1.0);
  return shares_term && score >= bar_ ? std::optional(score) : std::nullopt;
}

}  // namespace tfidf::neighbours
