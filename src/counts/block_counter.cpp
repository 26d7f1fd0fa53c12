#include "counts/block_counter.hpp"

#include <algorithm>
#include <array>

#include "support/error.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

constexpr auto large_count = static_cast<std::uint64_t>(SmallCount::large);

// Keeps every cell's position within 32 bits.
constexpr std::size_t largest_block = 16 * gibibyte;

// What the later stages hold for each term of a batch, beside the dictionary.
constexpr std::size_t later_bytes_per_term = 32;

}  // namespace

void BlockCounter::start(std::size_t memory_limit) {
  memory_limit_ = std::min(memory_limit, largest_block);
  dictionary_.clear();
  cell_ends_.clear();
  documents_.clear();
  ids_.clear();
  counts_.clear();
  large_counts_.clear();
  payloads_.clear();
  large_cells_.clear();
  document_start_ = 0;
  blank_documents_ = 0;
  longest_id_ = 0;
}

inline void BlockCounter::make_room(std::size_t count) {
  const std::size_t most_terms = terms().size() + count;
  if (most_terms > cell_ends_.size()) {
    const std::size_t memory =
        dictionary_.memory() + most_terms * later_bytes_per_term + ids_.bytes() + counts_.bytes();
    if (memory > memory_limit_) {
      fail("its counts alone need more than {} of the budget; raise --memory",
           format_size(memory_limit_));
    }
    std::fill_n(cell_ends_.room(count), count, 0);
    cell_ends_.resize(cell_ends_.size() + count);
    dictionary_.make_room(cell_ends_.size() - terms().size());
  }
  ids_.reserve(ids_.size() + count);
  counts_.reserve(ids_.size() + count);
}

// Whether a term repeats cannot be predicted, so both cases take the same path: the next free cell
// is prepared either way, and is claimed only by a term that is new to the document.
inline void BlockCounter::count(std::uint32_t id, std::uint64_t times) {
  const auto free_cell = static_cast<std::uint32_t>(ids_.size());
  const std::uint32_t latest_end = cell_ends_[id];
  const std::uint32_t is_new = latest_end <= document_start_ ? 1 : 0;
  const std::uint32_t end = latest_end + ((free_cell + 1 - latest_end) & -is_new);
  cell_ends_[id] = end;
  ids_[free_cell] = id;
  counts_[free_cell] = SmallCount{0};
  ids_.set_end(ids_.end() + is_new);

  const std::uint64_t sum = static_cast<std::uint64_t>(counts_[end - 1]) + times;
  if (sum < large_count) [[likely]] {
    counts_[end - 1] = static_cast<SmallCount>(sum);
  } else {
    count_large(end - 1);
  }
  Entry& entry = dictionary_.entries()[id];
  entry.df += is_new;
  entry.total += times;
}

void BlockCounter::count_large(std::uint32_t cell) {
  if (counts_[cell] == SmallCount::large) return;
  large_cells_.emplace_back(cell,
                            terms()[ids_[cell]].total - static_cast<std::uint64_t>(counts_[cell]));
  counts_[cell] = SmallCount::large;
}

void BlockCounter::add(std::span<const std::string_view> terms) {
  // Hashing a group first lets its cache misses overlap.
  constexpr std::size_t group = 64;
  std::array<Key, group> keys;
  std::array<std::uint64_t, group> hashes;
  for (std::size_t first = 0; first < terms.size(); first += group) {
    const std::size_t size = std::min(group, terms.size() - first);
    make_room(size);
    for (std::size_t i = 0; i < size; ++i) {
      keys[i] = Key::from_padded(terms[first + i]);
      hashes[i] = keys[i].hash();
      dictionary_.prefetch(hashes[i]);
    }
    for (std::size_t i = 0; i < size; ++i) count(dictionary_.intern(keys[i], hashes[i]), 1);
  }
}

void BlockCounter::add_totals(std::span<const Entry> terms) {
  for (const Entry& term : terms) {
    make_room(1);
    count(dictionary_.intern(term.key, term.key.hash()), term.total);
  }
}

void BlockCounter::end_document(std::uint32_t number, const Payload& payload, bool blank) {
  if (!large_cells_.empty()) {
    std::sort(large_cells_.begin(), large_cells_.end());
    for (const auto& [cell, total_before] : large_cells_) {
      large_counts_.push_back(terms()[ids_[cell]].total - total_before);
    }
    large_cells_.clear();
  }
  counts_.resize(ids_.size());
  document_start_ = static_cast<std::uint32_t>(ids_.size());
  documents_.push_back({document_start_, number});
  put_payload(payloads_, payload);
  blank_documents_ += blank ? 1 : 0;
  if (payload.id) longest_id_ = std::max(longest_id_, payload.id->size());
}

}  // namespace tfidf
