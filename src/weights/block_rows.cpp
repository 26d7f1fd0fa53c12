#include "weights/block_rows.hpp"

#include <fmt/core.h>

namespace tfidf {

std::span<BatchTerm> BlockRows::start(const Block& block, const BlockPlace& place,
                                      std::size_t term_count, const Weigher& weigher,
                                      const std::string* file) {
  block_ = block;
  place_ = place;
  weigher_ = &weigher;
  file_ = file;
  document_ = 0;
  next_large_count_ = block.large_counts.data();
  payloads_ = Unpacker(bytes_of(block.payloads));
  cell_count_ = 0;
  repeat_ = false;
  terms_.resize(term_count);
  return terms_;
}

Row* BlockRows::next() {
  if (std::exchange(repeat_, false)) return &row_;
  if (document_ == block_.documents.size()) return nullptr;

  const DocumentHead head = block_.documents[document_];
  const std::uint32_t begin = document_ > 0 ? block_.documents[document_ - 1].end : 0;
  cells_.reserve(head.end - begin);
  Cell* kept = cells_.data();
  // A batch's terms are too many for the nearer caches.
  const std::size_t look_ahead = block_.ids.size() - head.end >= 24 ? 24 : 0;
  for (std::uint32_t cell = begin; cell < head.end; ++cell) {
    __builtin_prefetch(&terms_[block_.ids[cell + look_ahead]]);
    const std::uint32_t id = block_.ids[cell];
    auto count = static_cast<std::uint64_t>(block_.counts[cell]);
    if (block_.counts[cell] == SmallCount::large) [[unlikely]] {
      count = *next_large_count_++;
    }
    *kept = {id, static_cast<double>(static_cast<std::int64_t>(count))};
    kept += terms_[id].column != dropped ? 1 : 0;
  }
  row_.cells = weigher_->weigh({cells_.data(), kept}, terms_);
  cell_count_ += row_.cells.size();

  const Payload payload = take_payload(payloads_);
  row_.number = place_.first_number + head.number;
  row_.index = place_.first_row + document_++;
  row_.id = payload.id;
  row_.label = payload.label;
  row_.text = payload.text.value_or("");
  if (file_ != nullptr && !row_.id) row_.id = place_id_ = fmt::format("{}:{}", *file_, row_.number);
  return &row_;
}

}  // namespace tfidf
