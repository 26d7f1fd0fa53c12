#include "counts/block_counter.hpp"

#include <algorithm>
#include <array>

#include "support/error.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

constexpr auto large_count = static_cast<std::uint64_t>(SmallCount::large);

// Keeps every cell's position within 32 bits.
constexpr std::size_t largest_counts = 16 * gibibyte;

// What the later stages hold for each term of a batch, beside the dictionary.
constexpr std::size_t later_bytes_per_term = 32;

}  // namespace

void fail_as_too_large(std::size_t memory_limit) {
  fail("its counts, ids and text alone need more than {} of the budget; raise --memory",
       format_size(memory_limit));
}

void BlockCounter::start(std::size_t memory_limit) {
  memory_limit_ = std::min(memory_limit, largest_counts);
  dictionary_.clear();
  cell_ends_.clear();
  documents_.clear();
  ids_.clear();
  counts_.clear();
  large_counts_.clear();
  payloads_.clear();
  large_cells_.clear();
  waiting_count_ = 0;
  closed_documents_ = 0;
  document_start_ = 0;
  blank_documents_ = 0;
  longest_id_ = 0;
}

void BlockCounter::add(std::span<const std::string_view> terms) {
  while (true) {
    const std::size_t size = std::min(terms.size(), waiting_.size() - waiting_count_);
    Key* waiting = waiting_.data() + waiting_count_;
    for (const std::string_view term : terms.first(size)) {
      *waiting++ = Key::from_padded(term);
      if (term.size() > Key::inline_limit) [[unlikely]] {
        check_memory(term.size());
        // Its text is gone after this call, so it waits as the dictionary's copy.
        const std::uint32_t id = dictionary_.intern(waiting[-1]);
        waiting[-1] = dictionary_.entries()[id].key;
      }
    }
    waiting_count_ += size;
    terms = terms.subspan(size);
    if (terms.empty()) return;
    finish();
    check_memory();
  }
}

void BlockCounter::add_totals(std::span<const Entry> terms, std::span<const std::uint32_t> ids) {
  finish();
  for (std::size_t at = 0; at < ids.size(); ++at) {
    dictionary_.prefetch(terms[ids[std::min(at + 8, ids.size() - 1)]].key);
    const Entry& term = terms[ids[at]];
    const std::uint32_t id = dictionary_.intern(term.key);
    make_room(1);
    count({&id, 1}, term.total);
    check_memory();
  }
}

void BlockCounter::end_document(std::uint32_t number, const Payload& payload, bool blank) {
  if (payload.id || payload.label || payload.text) {
    // One record may lend the same id or text to any number of documents.
    check_memory(payload.id.value_or("").size() + payload.label.value_or("").size() +
                 payload.text.value_or("").size());
  }
  documents_.push_back({static_cast<std::uint32_t>(waiting_count_), number});
  put_payload(payloads_, payload);
  blank_documents_ += blank ? 1 : 0;
  if (payload.id) longest_id_ = std::max(longest_id_, payload.id->size());
}

void BlockCounter::finish() {
  std::array<std::uint32_t, Dictionary::window> ids;
  dictionary_.intern_all({waiting_.data(), waiting_count_}, ids);
  make_room(waiting_count_);
  std::size_t begin = 0;
  while (closed_documents_ < documents_.size()) {
    const std::size_t end = documents_[closed_documents_].end;
    count({ids.data() + begin, end - begin}, 1);
    close_document();
    begin = end;
  }
  count({ids.data() + begin, waiting_count_ - begin}, 1);
  counts_.resize(ids_.size());
  waiting_count_ = 0;
}

inline void BlockCounter::check_memory(std::size_t more_bytes) const {
  const std::size_t memory = dictionary_.memory() + terms().size() * later_bytes_per_term +
                             ids_.bytes() + counts_.bytes() + payloads_.bytes() + more_bytes;
  if (memory > memory_limit_) [[unlikely]] {
    fail_as_too_large(memory_limit_);
  }
}

inline void BlockCounter::make_room(std::size_t cells) {
  const std::size_t new_terms = terms().size() - cell_ends_.size();
  std::fill_n(cell_ends_.room(new_terms), new_terms, 0);
  cell_ends_.resize(terms().size());
  ids_.reserve(ids_.size() + cells);
  counts_.resize(ids_.size());
  std::fill_n(counts_.room(cells), cells, SmallCount{0});
}

// Whether a term repeats cannot be predicted, so both cases take the same path: the next free cell
// is prepared either way, and is claimed only by a term that is new to the document.
[[gnu::always_inline]] inline void BlockCounter::count(std::span<const std::uint32_t> ids,
                                                       std::uint64_t times) {
  Entry* const entries = dictionary_.entries().data();
  std::uint32_t* const cell_ends = cell_ends_.data();
  std::uint32_t* const cell_ids = ids_.data();
  SmallCount* const counts = counts_.data();
  const std::uint32_t document_start = document_start_;
  auto free_cell = static_cast<std::uint32_t>(ids_.size());
  for (const std::uint32_t id : ids) {
    const std::uint32_t latest_end = cell_ends[id];
    const std::uint32_t is_new = latest_end <= document_start ? 1 : 0;
    const std::uint32_t end = latest_end + ((free_cell + 1 - latest_end) & -is_new);
    cell_ends[id] = end;
    cell_ids[free_cell] = id;
    free_cell += is_new;

    const std::uint64_t sum = static_cast<std::uint64_t>(counts[end - 1]) + times;
    if (sum < large_count) [[likely]] {
      counts[end - 1] = static_cast<SmallCount>(sum);
    } else {
      count_large(end - 1);
    }
    entries[id].df += is_new;
    entries[id].total += times;
  }
  ids_.set_end(ids_.data() + free_cell);
}

void BlockCounter::count_large(std::uint32_t cell) {
  if (counts_[cell] == SmallCount::large) return;
  large_cells_.emplace_back(cell,
                            terms()[ids_[cell]].total - static_cast<std::uint64_t>(counts_[cell]));
  counts_[cell] = SmallCount::large;
}

inline void BlockCounter::close_document() {
  if (!large_cells_.empty()) {
    std::sort(large_cells_.begin(), large_cells_.end());
    for (const auto& [cell, total_before] : large_cells_) {
      large_counts_.push_back(terms()[ids_[cell]].total - total_before);
    }
    large_cells_.clear();
  }
  document_start_ = static_cast<std::uint32_t>(ids_.size());
  documents_[closed_documents_++].end = document_start_;
}

}  // namespace tfidf
