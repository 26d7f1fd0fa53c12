#include "support/storage/spill_list.hpp"

#include <algorithm>
#include <utility>

#include "support/monitor.hpp"
#include "support/size.hpp"

namespace tfidf {

SpillList::SpillList(Budget memory, TempSpace& temp, std::size_t usual_bytes)
    : SpillList(memory.split(usual_bytes, sizeof(std::uint64_t)), temp) {}

SpillList::SpillList(std::array<Budget, 2> shares, TempSpace& temp)
    : bytes_(shares[0], temp), writer_(bytes_, 0), offsets_(shares[1], temp) {
  offsets_.push_back(0);
}

std::uint64_t SpillList::add(std::string_view item) {
  writer_.seek(bytes_.reserve(item.size()));
  writer_.add(item);
  offsets_.push_back(bytes_.size());
  longest_ = std::max(longest_, item.size());
  return size() - 1;
}

void SpillList::add_all(std::string_view bytes, std::span<std::uint64_t> ends) {
  const std::uint64_t offset = bytes_.reserve(bytes.size());
  // Most of the time goes to faulting in new pages, which threads can do side by side.
  constexpr std::size_t piece = 256 * kibibyte;
  in_parallel((bytes.size() + piece - 1) / piece, [&](std::size_t index) {
    bytes_.write(offset + index * piece, bytes.substr(index * piece, piece));
  });
  std::uint64_t start = 0;
  for (std::uint64_t& end : ends) {
    longest_ = std::max(longest_, end - start);
    start = std::exchange(end, offset + end);
  }
  offsets_.set(offsets_.size(), ends);
}

void SpillList::flush() {
  writer_.flush();
  offsets_.flush();
}

std::uint64_t SpillList::end_of_range(std::uint64_t first, std::uint64_t end,
                                      std::size_t most_bytes) const {
  Buffer<char> scratch;
  const std::uint64_t start = offsets_.get(first, scratch);
  const auto fits = [&](std::uint64_t to) {
    return offsets_.get(to, scratch) - start + (to - first) * sizeof start <= most_bytes;
  };
  std::uint64_t low = first + 1;
  for (std::uint64_t high = std::min(end, low + most_bytes / sizeof start); low < high;) {
    const std::uint64_t middle = high - (high - low) / 2;
    if (fits(middle)) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

void SpillList::read(std::uint64_t first, std::uint64_t end, Range& range) const {
  range.first_ = first;
  range.offsets_ = offsets_.get(first, end - first + 1, range.offset_scratch_);
  range.bytes_ = bytes_.read(range.offsets_[0], range.bytes(), range.scratch_).data();
}

void SpillList::for_each(const Visitor<std::string_view>& visit) const {
  Range range;
  for (std::uint64_t first = 0; first < size(); first += range.size()) {
    read(first, end_of_range(first, size(), 128 * kibibyte), range);
    for (std::size_t index = 0; index < range.size(); ++index) visit(range[index]);
  }
}

}  // namespace tfidf
