#include "counts/batch/batch_counter.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "support/error.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

constexpr auto large_count = static_cast<std::uint64_t>(SmallCount::large);

// Keeps every cell's position within 32 bits.
constexpr std::size_t largest_counts = 16 * gibibyte;

// What the later stages hold for each term of a batch, beside the dictionary.
constexpr std::size_t later_bytes_per_term = 32;

/// What an entry's `df` holds until the batch ends. The entry is in the cache whenever its term is
/// counted, and a separate array would not be.
struct DfAndCell {
  std::uint32_t df;
  std::uint32_t latest_end;  ///< 1 + the term's latest cell
};

}  // namespace

void fail_as_too_large(std::size_t memory_limit) {
  fail("its counts, ids and text alone need more than {} of the budget; raise --memory",
       format_size(memory_limit));
}

void BatchCounter::set_memory_limit(std::size_t bytes) {
  memory_limit_ = std::min(bytes, largest_counts);
}

void BatchCounter::start(std::size_t memory_limit) {
  set_memory_limit(memory_limit);
  dictionary_.clear();
  documents_.clear();
  ids_.clear();
  counts_.clear();
  large_counts_.clear();
  payloads_.clear();
  large_cells_.clear();
  waiting_count_ = waiting_text_size_ = 0;
  closed_documents_ = 0;
  document_start_ = 0;
  blank_documents_ = 0;
  longest_id_ = 0;
}

void BatchCounter::add(std::span<const std::string_view> terms) {
  while (true) {
    const std::size_t size = std::min(terms.size(), waiting_.size() - waiting_count_);
    Key* waiting = waiting_.data() + waiting_count_;
    for (const std::string_view term : terms.first(size)) {
      if (term.size() <= Key::inline_limit) [[likely]] {
        *waiting++ = Key::from_padded(term);
      } else {
        keep_long(term, *waiting++);
      }
    }
    waiting_count_ += size;
    terms = terms.subspan(size);
    if (terms.empty()) return;
    count_waiting();
    check_memory();
  }
}

// The text is gone before the key is looked up, so the key must point at a copy.
void BatchCounter::keep_long(std::string_view term, Key& key) {
  key = Key::from_padded(term);
  if (term.size() <= waiting_text_.size() - waiting_text_size_) {
    dictionary_.prefetch(key);
    key.move_to(waiting_text_.data() + waiting_text_size_);
    waiting_text_size_ += term.size();
  } else {
    check_memory(term.size());
    const std::uint32_t id = dictionary_.intern(key);
    key = dictionary_.entries()[id].key;
  }
}

void BatchCounter::add_totals(std::span<const Entry> terms, std::span<const std::uint32_t> ids) {
  count_waiting();
  for (std::size_t at = 0; at < ids.size(); ++at) {
    dictionary_.prefetch(terms[ids[std::min(at + 8, ids.size() - 1)]].key);
    const Entry& term = terms[ids[at]];
    const std::uint32_t id = dictionary_.intern(term.key);
    make_room(1);
    std::uint32_t cell_end = 0;
    find_cells({&id, 1}, &cell_end);
    count({&id, 1}, &cell_end, term.total);
    check_memory();
  }
}

void BatchCounter::end_document(std::uint32_t number, const Payload& payload, bool blank) {
  // One record may lend the same id or text to any number of documents.
  if (const std::size_t size = payload.size(); size > 0) check_memory(size);
  documents_.push_back({static_cast<std::uint32_t>(waiting_count_), number});
  payload.put(payloads_, blank);
  blank_documents_ += blank ? 1 : 0;
  if (payload.id) longest_id_ = std::max(longest_id_, payload.id->size());
}

void BatchCounter::finish() {
  count_waiting();
  for (Entry& entry : dictionary_.entries()) entry.df = std::bit_cast<DfAndCell>(entry.df).df;
  std::ranges::sort(large_cells_, {}, &LargeCell::cell);
  for (const LargeCell& large : large_cells_) {
    ids_[large.cell] = large.id;
    large_counts_.push_back(large.count);
  }
  large_cells_.clear();
}

void BatchCounter::count_waiting() {
  std::array<std::uint32_t, Dictionary::window> ids;
  std::array<std::uint32_t, Dictionary::window> cell_ends;
  dictionary_.intern_all({waiting_.data(), waiting_count_}, ids);
  make_room(waiting_count_);
  std::size_t begin = 0;
  for (; closed_documents_ < documents_.size(); ++closed_documents_) {
    std::uint32_t& end = documents_[closed_documents_].end;
    find_cells({ids.data() + begin, end - begin}, cell_ends.data() + begin);
    begin = end;
    end = document_start_ = static_cast<std::uint32_t>(ids_.size());
  }
  find_cells({ids.data() + begin, waiting_count_ - begin}, cell_ends.data() + begin);
  count({ids.data(), waiting_count_}, cell_ends.data(), 1);
  waiting_count_ = waiting_text_size_ = 0;
}

inline void BatchCounter::check_memory(std::size_t more_bytes) const {
  const std::size_t memory = dictionary_.memory() + terms().size() * later_bytes_per_term +
                             ids_.bytes() + counts_.bytes() + payloads_.bytes() + more_bytes;
  if (memory > memory_limit_) [[unlikely]] {
    fail_as_too_large(memory_limit_);
  }
}

inline void BatchCounter::make_room(std::size_t cells) {
  ids_.reserve(ids_.size() + cells);
  std::fill_n(counts_.room(cells), cells, SmallCount{0});
}

// The processor cannot predict whether a term repeats, so this loop has no branch. It leaves
// filling the cells to `count`, because its loads would otherwise wait for the addresses of those
// stores.
[[gnu::always_inline]] inline void BatchCounter::find_cells(std::span<const std::uint32_t> ids,
                                                            std::uint32_t* ends) {
  Entry* const entries = dictionary_.entries().data();
  const std::uint64_t document_start = document_start_;
  auto cell_count = static_cast<std::uint32_t>(ids_.size());
  for (const std::uint32_t id : ids) {
    const auto known = std::bit_cast<DfAndCell>(entries[id].df);
    const std::uint32_t latest_end = known.latest_end;
    // This is `latest_end <= document_start`, which GCC would turn back into a branch.
    const auto is_new = static_cast<std::uint32_t>((latest_end - document_start - 1) >> 63);
    cell_count += is_new;
    const std::uint32_t end = *ends++ = std::max(latest_end, cell_count & -is_new);
    entries[id].df = std::bit_cast<std::uint64_t>(DfAndCell{known.df + is_new, end});
  }
  ids_.set_end(ids_.data() + cell_count);
}

[[gnu::always_inline]] inline void BatchCounter::count(std::span<const std::uint32_t> ids,
                                                       const std::uint32_t* ends,
                                                       std::uint64_t times) {
  Entry* const entries = dictionary_.entries().data();
  std::uint32_t* const cell_ids = ids_.data();
  SmallCount* const counts = counts_.data();
#pragma GCC unroll 4
  for (const std::uint32_t id : ids) {
    const std::size_t cell = std::size_t{*ends++} - 1;
    const std::uint64_t sum = static_cast<std::uint64_t>(counts[cell]) + times;
    if (sum < large_count) [[likely]] {
      counts[cell] = static_cast<SmallCount>(sum);
      cell_ids[cell] = id;
    } else {
      count_large(static_cast<std::uint32_t>(cell), id, times);
    }
    entries[id].total += times;
  }
  counts_.set_end(counts + ids_.size());
}

void BatchCounter::count_large(std::uint32_t cell, std::uint32_t id, std::uint64_t times) {
  if (counts_[cell] != SmallCount::large) {
    ids_[cell] = static_cast<std::uint32_t>(large_cells_.size());
    large_cells_.push_back({cell, id, static_cast<std::uint64_t>(counts_[cell])});
    counts_[cell] = SmallCount::large;
  }
  large_cells_[ids_[cell]].count += times;
}

}  // namespace tfidf
