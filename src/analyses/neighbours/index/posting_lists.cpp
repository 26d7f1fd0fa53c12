#include "analyses/neighbours/index/posting_lists.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tfidf::neighbours {

void PostingLists::add(std::uint32_t term, const Posting& posting) {
  if (lists_[lists_.find(term)].empty()) lists_.add_room(1);
  List& list = lists_[lists_.find(term)];
  list.key = term;
  if (list.is_full()) grow(list);
  postings_[list.begin + list.size++] = posting;
}

std::size_t PostingLists::memory_with(std::uint32_t term) const {
  const List& list = lists_[lists_.find(term)];
  return lists_.peak_memory(list.empty() ? 1 : 0) + postings_.bytes() +
         (list.is_full() ? list.next_capacity() * sizeof(Posting) : 0);
}

void PostingLists::clear() {
  lists_.clear();
  postings_.resize(1);
  free_ranges_ = {};
}

void PostingLists::grow(List& list) {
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

}  // namespace tfidf::neighbours
