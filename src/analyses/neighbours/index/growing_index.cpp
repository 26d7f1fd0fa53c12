#include "analyses/neighbours/index/growing_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tfidf::neighbours {

GrowingIndex::GrowingIndex(double threshold, const SpillBuffer& store, std::size_t memory_limit)
    : threshold_(threshold), memory_limit_(memory_limit), vectors_(store, memory_limit) {}

bool GrowingIndex::add(UnitVector vector, std::size_t spared_bytes) {
  const auto prefix = vector.terms().first(prefix_size(vector, threshold_));
  std::size_t new_lists = 0;
  std::size_t new_postings = 0;
  for (const std::uint32_t term : prefix) {
    const List& list = lists_[lists_.find(term)];
    new_lists += list.empty() ? 1 : 0;
    new_postings += list.is_full() ? list.next_capacity() : 0;
  }
  const std::size_t memory = vectors_.memory_with(vector) + lists_.peak_memory(new_lists) +
                             (postings_.size() + new_postings) * sizeof(Posting);
  if (size() > 0 && memory + spared_bytes > memory_limit_) return false;

  lists_.add_room(new_lists);
  for_each_posting(vector, size(), prefix.size(), [&](std::uint32_t term, const Posting& posting) {
    List& list = lists_[lists_.find(term)];
    list.key = term;
    append(list, posting);
  });
  vectors_.add(vector);
  return true;
}

void GrowingIndex::append(List& list, const Posting& posting) {
  if (list.is_full()) {
    std::uint32_t& reusable = free_ranges_[std::countr_zero(list.next_capacity())];
    std::uint32_t begin = reusable;
    if (begin != 0) {
      reusable = postings_[begin].vector;
    } else {
      begin = postings_.size();
      postings_.resize(begin + list.next_capacity());
    }
    if (!list.empty()) {
      std::copy_n(&postings_[list.begin], list.size, &postings_[begin]);
      postings_[list.begin].vector =
          std::exchange(free_ranges_[std::countr_zero(list.size)], list.begin);
    }
    list.begin = begin;
  }
  postings_[list.begin + list.size++] = posting;
}

}  // namespace tfidf::neighbours
