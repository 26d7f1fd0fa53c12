#include "counts/batch/batch_counter.hpp"

#include <algorithm>
#include <array>

#include "support/error.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

constexpr auto large_count = static_cast<std::uint64_t>(SmallCount::large);

// Keeps every cell's position within 32 bits.
constexpr std::size_t largest_counts = 16 * gibibyte;

// The memory that the later stages need for each term of a batch, on top of the dictionary.
constexpr std::size_t later_bytes_per_term = 32;

// The word memo may use one in this many bytes of a batch's memory for its words, and as much again
// for its index. Neither counts towards the batch's limit, so the memo never decides whether a
// document fits.
constexpr std::size_t memo_share = 16;

// While a batch is being counted, an entry's `df` packs two numbers. The upper 32 bits are the df.
// The lower 32 bits are the term's *latest end*: 1 + the index of its latest cell. They share a
// field because the entry is already in the cache when its term is counted, and a separate array
// would not be. Meanwhile `total` counts only the repeats within documents. `finish` unpacks `df`,
// and adds it to `total`.
constexpr std::uint64_t one_document = std::uint64_t{1} << 32;

std::uint64_t latest_end_of(const Entry& entry) {
  return entry.df % one_document;
}

}  // namespace

void fail_as_too_large(std::size_t memory_limit) {
  fail("its counts, ids and text alone need more than {} of the budget; raise --memory",
       format_size(memory_limit));
}

void BatchCounter::set_memory_limit(std::size_t bytes) {
  memory_limit_ = std::min(bytes, largest_counts);
}

void BatchCounter::start(std::size_t memory_limit, WordRules* rules) {
  set_memory_limit(memory_limit);
  if (rules == nullptr || rules->empty()) {
    memo_.reset();
  } else {
    if (!memo_) memo_.emplace();
    memo_->start(*rules, memory_limit_ / memo_share);
  }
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

template <class Terms>
[[gnu::always_inline]] inline void BatchCounter::add_waiting(Terms terms) {
  for (std::size_t term = 0;;) {
    const std::size_t end = std::min(term + waiting_.size() - waiting_count_, terms.size());
    Key* waiting = waiting_.data() + waiting_count_;
    for (; term < end; ++term) {
      if (const std::string_view text = terms[term]; text.size() <= Key::inline_limit) [[likely]] {
        *waiting++ = Key::from_padded(text);
      } else {
        keep_long(text, *waiting++);
      }
    }
    waiting_count_ = waiting - waiting_.data();
    if (term == terms.size()) return;
    count_waiting();
    check_memory();
  }
}

void BatchCounter::add(std::span<const std::string_view> terms) {
  add_waiting(terms);
}

void BatchCounter::add_runs(const TermRuns& terms) {
  add_waiting(terms);
}

// The caller's text may be gone by the time the key is looked up, so this points the key at a copy.
[[gnu::noinline]] void BatchCounter::keep_long(std::string_view term, Key& key) {
  key = Key::from_padded(term);
  Dictionary& dictionary = memo_ ? memo_->words() : dictionary_;
  dictionary.prefetch(key);
  if (term.size() <= waiting_text_.size() - waiting_text_size_) {
    key.move_to(waiting_text_.data() + waiting_text_size_);
    waiting_text_size_ += term.size();
  } else {
    if (!memo_) check_memory(term.size());
    const std::uint32_t id = dictionary.intern(key);
    key = dictionary.entries()[id].key;
  }
}

void BatchCounter::add_totals(std::span<const Entry> terms, std::span<const std::uint32_t> ids) {
  count_waiting();
  for (std::size_t at = 0; at < ids.size(); ++at) {
    dictionary_.prefetch(terms[ids[std::min(at + 8, ids.size() - 1)]].key);
    const Entry& term = terms[ids[at]];
    const std::uint32_t id = dictionary_.intern(term.key);
    Entry& entry = dictionary_.entries()[id];
    const bool is_new = latest_end_of(entry) <= document_start_;
    if (is_new) {
      ids_.push_back(id);
      counts_.push_back(SmallCount{1});
      entry.df += one_document + ids_.size() - latest_end_of(entry);
    }
    count_repeat(latest_end_of(entry) - 1, term.total - (is_new ? 1 : 0));
    check_memory();
  }
}

void BatchCounter::add_without_cells(const Key& term, std::uint32_t documents) {
  const std::uint32_t id = dictionary_.intern(term);
  dictionary_.entries()[id].df += documents * one_document;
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
  for (Entry& entry : dictionary_.entries()) {
    entry.df /= one_document;
    entry.total += entry.df;
  }
  std::ranges::sort(large_cells_, {}, &LargeCell::cell);
  for (const LargeCell& large : large_cells_) {
    ids_[large.cell] = large.id;
    large_counts_.push_back(large.count);
  }
  large_cells_.clear();
}

/// Writes the id of each waiting term to `ids`, and returns how many it wrote. Terms that the word
/// rules drop are left out.
inline std::size_t BatchCounter::look_up_waiting(std::span<std::uint32_t> ids) {
  const std::span<const Key> keys(waiting_.data(), waiting_count_);
  if (!memo_) {
    dictionary_.intern_all(keys, ids);
    return keys.size();
  }
  memo_->intern_all(keys, ids, dictionary_);
  if (!memo_->has_dropped_words()) return keys.size();
  std::array<std::uint32_t, Dictionary::window + 1> kept_before;
  std::uint32_t kept = 0;
  for (std::size_t at = 0; at < keys.size(); ++at) {
    kept_before[at] = kept;
    const std::uint32_t id = ids[kept] = ids[at];
    kept += id != WordMemo::no_term ? 1 : 0;
  }
  kept_before[keys.size()] = kept;
  for (DocumentHead& head : std::span(documents_).subspan(closed_documents_)) {
    head.end = kept_before[head.end];
  }
  return kept;
}

// The processor cannot predict whether a term is new to its document, so the loop does not branch
// on that. It writes each term both as a new cell and as a repeat, and keeps the one that is true.
void BatchCounter::count_waiting() {
  std::array<std::uint32_t, Dictionary::window> ids;
  waiting_count_ = look_up_waiting(ids);
  ids_.reserve(ids_.size() + waiting_count_);
  std::fill_n(counts_.room(waiting_count_), waiting_count_, SmallCount{1});

  Entry* const entries = dictionary_.entries().data();
  std::uint32_t* const cell_ids = ids_.data();
  std::size_t cells = ids_.size();
  std::array<std::uint32_t, Dictionary::window> repeated_ends;
  std::size_t repeats = 0;
  const std::uint32_t* next = ids.data();
  const auto find_cells = [&](std::size_t end) {
    const std::uint64_t first_end = std::uint64_t{document_start_} + 1;
    for (; next != ids.data() + end; ++next) {
      const std::uint32_t id = *next;
      Entry& entry = entries[id];
      const std::uint64_t latest_end = latest_end_of(entry);
      cell_ids[cells] = id;
      repeated_ends[repeats] = static_cast<std::uint32_t>(latest_end);
      // All bits are set if the term is new. GCC would turn a comparison into a branch.
      const std::uint64_t is_new = -((latest_end - first_end) >> 63);
      cells -= is_new;
      repeats += 1 + is_new;
      entry.df += (one_document + cells - latest_end) & is_new;
    }
  };
  for (; closed_documents_ < documents_.size(); ++closed_documents_) {
    std::uint32_t& end = documents_[closed_documents_].end;
    find_cells(end);
    end = document_start_ = static_cast<std::uint32_t>(cells);
  }
  find_cells(waiting_count_);
  ids_.set_end(cell_ids + cells);
  counts_.set_end(counts_.data() + cells);
  for (const std::uint32_t end : std::span(repeated_ends.data(), repeats)) count_repeat(end - 1, 1);
  waiting_count_ = waiting_text_size_ = 0;
}

inline void BatchCounter::check_memory(std::size_t more_bytes) const {
  const std::size_t memory = dictionary_.memory() + terms().size() * later_bytes_per_term +
                             ids_.bytes() + counts_.bytes() + payloads_.bytes() + more_bytes;
  if (memory > memory_limit_) [[unlikely]] {
    fail_as_too_large(memory_limit_);
  }
}

[[gnu::always_inline]] inline void BatchCounter::count_repeat(std::uint32_t cell,
                                                              std::uint64_t times) {
  const std::uint64_t sum = static_cast<std::uint64_t>(counts_[cell]) + times;
  if (sum >= large_count) [[unlikely]] {
    return count_large(cell, times);
  }
  counts_[cell] = static_cast<SmallCount>(sum);
  dictionary_.entries()[ids_[cell]].total += times;
}

void BatchCounter::count_large(std::uint32_t cell, std::uint64_t times) {
  if (counts_[cell] != SmallCount::large) {
    large_cells_.push_back({cell, ids_[cell], static_cast<std::uint64_t>(counts_[cell])});
    ids_[cell] = static_cast<std::uint32_t>(large_cells_.size() - 1);
    counts_[cell] = SmallCount::large;
  }
  LargeCell& large = large_cells_[ids_[cell]];
  large.count += times;
  dictionary_.entries()[large.id].total += times;
}

}  // namespace tfidf
