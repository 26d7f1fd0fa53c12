#include "weights/weighed_batch.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "support/prefetch.hpp"

namespace tfidf {
namespace {

// A strip ends with the row that reaches this many cells. Their terms fit the fastest cache.
constexpr std::size_t strip_cells = 192;

// Reading a double costs less than converting to one.
constexpr auto small_counts = [] {
  std::array<double, 256> counts{};
  std::iota(counts.begin(), counts.end(), 0);
  return counts;
}();

}  // namespace

std::span<BatchTerm> WeighedBatch::start(const CountedBatch& batch, const BatchPlace& place,
                                         std::size_t term_count, const Weigher& weigher,
                                         DfOfTerm df_of) {
  batch_ = batch;
  place_ = place;
  weigher_ = &weigher;
  row_.file_name = batch.file_name;
  document_ = 0;
  next_large_count_ = batch.large_counts.data();
  payloads_ = Unpacker(bytes_of(batch.payloads));
  cell_count_ = 0;
  strip_ = {};
  repeat_ = false;
  df_of_ = std::move(df_of);
  cells_read_ = 0;
  large_counts_read_ = 0;
  terms_.resize(term_count);
  return terms_;
}

const Row* WeighedBatch::next() {
  if (std::exchange(repeat_, false)) return &row_;
  if (document_ == batch_.documents.size()) return nullptr;
  if (strip_.empty()) weigh_strip();

  row_.cells = strip_.front();
  row_.cells_ahead = std::to_address(strip_.back().end()) - std::to_address(row_.cells.end());
  strip_ = strip_.subspan(1);
  cell_count_ += row_.cells.size();

  row_.number = place_.first_number + batch_.documents[document_].number;
  row_.index = place_.first_row + document_++;
  row_.take(payloads_);
  return &row_;
}

// Weighing has overwritten the counts, and --top may have dropped some, so this reads them again.
void WeighedBatch::explain() {
  const std::uint32_t begin = document_ > 1 ? batch_.documents[document_ - 2].end : 0;
  const std::uint32_t end = batch_.documents[document_ - 1].end;
  if (cells_read_ == end && begin != end) return;  // the row was put back
  latest_counts_.resize(terms_.size());
  std::uint64_t length = 0;
  std::uint64_t largest = 0;
  for (; cells_read_ < end; ++cells_read_) {
    const SmallCount small = batch_.counts[cells_read_];
    const std::uint64_t count = small == SmallCount::large
                                    ? batch_.large_counts[large_counts_read_++]
                                    : static_cast<std::uint64_t>(small);
    const std::uint32_t id =
        std::visit([&](auto ids) -> std::uint32_t { return ids[cells_read_]; }, batch_.ids);
    if (cells_read_ < begin || terms_[id].column == dropped) continue;
    latest_counts_[id] = count;
    length += count;
    largest = std::max(largest, count);
  }
  factors_.clear();
  for (const Cell& cell : row_.cells) {
    const std::uint64_t count = latest_counts_[cell.term];
    factors_.push_back(
        {count, df_of_(cell.term), weigher_->tf_of(count, length, largest), terms_[cell.term].idf});
  }
  row_.factors = factors_;
}

void WeighedBatch::weigh_strip() {
  const std::uint32_t begin = document_ > 0 ? batch_.documents[document_ - 1].end : 0;
  auto heads = batch_.documents.subspan(document_);
  std::size_t size = 1;
  while (size < std::min(heads.size(), strip_rows_.size()) &&
         heads[size - 1].end - begin < strip_cells) {
    ++size;
  }
  heads = heads.first(size);
  std::visit([&](auto ids) { unpack(ids, begin, heads.back().end); }, batch_.ids);

  strip_ = {strip_rows_.data(), size};
  Cell* row_begin = cells_.data();
  for (std::size_t row = 0; row < size; ++row) {
    Cell* const row_end = cells_.data() + (heads[row].end - begin);
    strip_[row] = {std::exchange(row_begin, row_end), row_end};
  }
  if (document_ == 0) {
    has_dropped_terms_ = std::ranges::find(terms_, dropped, &BatchTerm::column) != terms_.end();
  }
  if (has_dropped_terms_) leave_out_dropped_terms();
  weigher_->weigh(strip_, terms_);
}

template <class Id>
void WeighedBatch::unpack(std::span<const Id> batch_ids, std::uint32_t begin, std::uint32_t end) {
  // A batch comes back from main memory, so the cells of a later strip are fetched ahead.
  constexpr std::size_t ahead = 2 * strip_cells;
  constexpr std::size_t ids_per_cache_line = 64 / sizeof(Id);
  const std::size_t last = std::min(end + ahead, batch_ids.size());
  for (std::size_t cell = begin + ahead; cell < last; cell += ids_per_cache_line) {
    fetch_ahead(&batch_ids[cell]);
    fetch_ahead(&batch_.counts[cell]);
  }
  const std::size_t size = end - begin;
  cells_.reserve(size);
  Cell* const cells = cells_.data();
  const Id* const ids = batch_ids.data() + begin;
  const SmallCount* const counts = batch_.counts.data() + begin;
  const BatchTerm* const terms = terms_.data();
#pragma GCC unroll 4
  for (std::size_t cell = 0; cell < size; ++cell) {
    const std::uint32_t id = ids[cell];
    fetch_ahead(terms + id);  // a batch's terms are too many for the nearer caches
    cells[cell].term = id;
    cells[cell].weight = small_counts[static_cast<std::size_t>(counts[cell])];
  }
  if (next_large_count_ == std::to_address(batch_.large_counts.end())) return;
  for (std::size_t cell = 0; cell < size; ++cell) {
    if (counts[cell] != SmallCount::large) continue;
    cells[cell].weight = static_cast<double>(*next_large_count_++);
  }
}

void WeighedBatch::leave_out_dropped_terms() {
  Cell* kept = cells_.data();
  for (std::span<Cell>& row : strip_) {
    Cell* const first = kept;
    for (const Cell cell : row) {
      *kept = cell;
      kept += terms_[cell.term].column != dropped ? 1 : 0;
    }
    row = {first, kept};
  }
}

}  // namespace tfidf
