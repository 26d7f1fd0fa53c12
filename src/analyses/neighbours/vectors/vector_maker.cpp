#include "analyses/neighbours/vectors/vector_maker.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "support/error.hpp"
#include "support/size.hpp"

namespace tfidf::neighbours {

RarityOrder::RarityOrder(const Vocabulary& vocabulary, const Formula& formula)
    : highest_idf_(vocabulary.weigher().idf(1)),
      only_unshared_have_highest_idf_(vocabulary.weigher().idf(2) < highest_idf_) {
  constexpr std::uint64_t most_columns = std::numeric_limits<std::uint32_t>::max();
  if (vocabulary.tally().columns > most_columns) {
    fail("cannot compare documents over more than {} terms; keep fewer with --min-df 2",
         most_columns);
  }
  if (formula.idf != Idf::none) return;
  df_widths_.resize(mebibyte);
  std::uint64_t column = 0;
  vocabulary.entries()([&](const VocabularyEntry& entry) {
    std::uint8_t& width = df_widths_[column++ % mebibyte];
    width = std::max<std::uint8_t>(width, std::bit_width(entry.df));
  });
}

std::uint64_t RarityOrder::key(const BatchTerm& term) const {
  std::uint64_t commonness = 0;
  if (df_widths_.empty()) {
    if (only_unshared_have_highest_idf_ && term.idf == highest_idf_) return unshared;
    // Floats that are not negative have the order of their bits.
    commonness =
        std::bit_cast<std::uint32_t>(static_cast<float>(std::abs(highest_idf_ - term.idf)));
  } else {
    commonness = df_widths_[term.column % mebibyte];
    if (commonness == 1) return unshared;
  }
  return (commonness + 1) << 32 | static_cast<std::uint32_t>(term.column);
}

void VectorMaker::start_batch(std::span<const BatchTerm> terms) {
  keys_.clear();
  for (const BatchTerm& term : terms) keys_.push_back(order_.key(term));
}

void VectorMaker::sort_cells(std::span<const Cell> cells) {
  constexpr std::size_t most_ranked = 32;
  sorted_.resize(cells.size());
  if (cells.size() > most_ranked) {
    std::ranges::transform(cells, sorted_.begin(), [&](const Cell& cell) {
      return KeyedWeight{keys_[cell.term], cell.weight};
    });
    std::ranges::sort(sorted_, {}, &KeyedWeight::key);
    return;
  }
  // For a short document, counting the smaller keys is faster, because it takes no branches.
  std::array<std::uint64_t, most_ranked> keys;
  for (std::size_t at = 0; at < cells.size(); ++at) keys[at] = keys_[cells[at].term];
  std::size_t unshared_count = 0;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    std::size_t rank = keys[at] == RarityOrder::unshared ? unshared_count++ : 0;
    for (std::size_t other = 0; other < cells.size(); ++other) rank += keys[other] < keys[at];
    sorted_[rank] = {keys[at], cells[at].weight};
  }
}

void VectorMaker::pack(const Row& row, Buffer<char>& out) {
  sort_cells(row.cells);
  // Summed in this order, documents with the same terms get the same bits.
  double unshared_mass = 0;
  double shared_mass = 0;
  std::uint32_t size = 0;
  for (const auto& [key, weight] : sorted_) {
    if (key == RarityOrder::unshared) {
      unshared_mass += weight * weight;
    } else {
      shared_mass += weight * weight;
      ++size;
    }
  }
  const double mass = unshared_mass + shared_mass;
  if (row.cells.empty() && !row.blank) termless_.append(bytes_of(std::span(&row.index, 1)));
  const double scale = mass > 0 ? 1 / std::sqrt(mass) : 0;
  if (size == 0 || shared_mass * scale * scale < least_mass_) return;

  char* const bytes = out.room(UnitVector::bytes_for(size));
  auto* const terms = reinterpret_cast<std::uint32_t*>(bytes + sizeof(UnitVector::Header));
  auto* const weights = reinterpret_cast<double*>(terms + size + size % 2);
  const KeyedWeight* const shared = sorted_.end() - size;
  std::uint64_t hash = 0;
  for (std::uint32_t at = 0; at < size; ++at) {
    // A negative idf has the same sign in both documents, so the product is the same without it.
    weights[at] = std::abs(shared[at].weight) * scale;
    terms[at] = static_cast<std::uint32_t>(shared[at].key);
    hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint64_t>(weights[at]) ^ terms[at]) *
           0x9e3779b97f4a7c15;
  }
  if (size % 2 != 0) terms[size] = 0;
  *reinterpret_cast<UnitVector::Header*>(bytes) = {row.index, size,
                                                   static_cast<std::uint32_t>(hash >> 32)};
  out.set_end(bytes + UnitVector::bytes_for(size));
}

}  // namespace tfidf::neighbours
