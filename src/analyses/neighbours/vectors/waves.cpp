#include "analyses/neighbours/vectors/waves.hpp"

#include <atomic>

#include "support/monitor.hpp"

namespace tfidf::neighbours {

Waves::Waves(const SpillBuffer& store, std::size_t wave_bytes)
    : store_(store), wave_bytes_(wave_bytes), window_(store, 0) {}

bool Waves::next() {
  constexpr std::size_t slice_bytes = 4096;
  vectors_.clear();
  slices_.clear();
  if (offset_ == store_.size()) return false;
  const std::size_t first_bytes =
      UnitVector::bytes_for(window_.read_fixed<UnitVector::Header>(offset_).size);
  const std::string_view bytes = window_.read(
      offset_, std::clamp<std::uint64_t>(wave_bytes_, first_bytes, store_.size() - offset_));

  std::size_t taken = 0;
  std::size_t slice_limit = 0;
  while (taken + sizeof(UnitVector::Header) <= bytes.size()) {
    const UnitVector vector(bytes.data() + taken);
    if (taken + vector.bytes().size() > bytes.size()) break;
    // Each header is found from the one before, so the processor cannot look ahead by itself.
    UnitVector(bytes.data() + std::min(taken + 2048, bytes.size())).prefetch();
    if (taken >= slice_limit) {
      slices_.push_back({slices_.size(), vectors_.size(), 0});
      slice_limit = taken + slice_bytes;
    }
    vectors_.push_back(vector);
    slices_.back().end = vectors_.size();
    taken += vector.bytes().size();
  }
  offset_ += taken;
  return true;
}

void Waves::share_out(std::size_t workers,
                      const std::function<void(std::size_t worker, const Slice&)>& visit) const {
  std::atomic<std::size_t> next_slice = 0;
  in_parallel(std::min(workers, slices_.size()), [&](std::size_t worker) {
    for (std::size_t at = next_slice++; at < slices_.size(); at = next_slice++) {
      visit(worker, slices_[at]);
    }
  });
}

}  // namespace tfidf::neighbours
