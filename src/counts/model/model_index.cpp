#include "counts/model/model_index.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "counts/model/front_coding.hpp"
#include "support/prefetch.hpp"

namespace tfidf {
namespace {

/// The first eight bytes as a number that sorts as they do.
std::uint64_t head_of(std::string_view term) {
  std::uint64_t head = 0;
  std::memcpy(&head, term.data(), std::min(term.size(), sizeof head));
  return __builtin_bswap64(head);
}

struct MissingTerm {
  std::uint64_t head;
  std::uint32_t id;
  std::uint32_t bookmark = 0;
};

std::vector<MissingTerm> missing_in_order(std::span<const Entry> terms,
                                          std::span<const TermColumn> columns,
                                          const BloomFilter& filter) {
  std::vector<MissingTerm> missing;
  for (std::uint32_t id = 0; id < terms.size(); ++id) {
    const Key& key = terms[id].key;
    if (columns[id].df == 0 && filter.may_have(key)) missing.push_back({head_of(key.view()), id});
  }
  std::sort(missing.begin(), missing.end(), [&](const MissingTerm& a, const MissingTerm& b) {
    return a.head != b.head ? a.head < b.head : terms[a.id].key.view() < terms[b.id].key.view();
  });
  return missing;
}

}  // namespace

ModelIndex::Bookmark ModelIndex::Bookmark::at(const RunReader& reader,
                                              std::uint64_t columns_before) {
  Bookmark bookmark{reader.position(), columns_before};
  bookmark.start_size = reader.current().term.copy(bookmark.start.data(), bookmark.start.size());
  return bookmark;
}

ModelIndex::ModelIndex(const Run& run, const Selection& selection, std::vector<Bookmark> bookmarks,
                       BloomFilter filter)
    : run_(run),
      selection_(selection),
      filter_(std::move(filter)),
      bookmarks_(std::move(bookmarks)) {
  heads_.reserve(bookmarks_.size());
  for (const Bookmark& bookmark : bookmarks_) heads_.push_back(head_of(bookmark.first_bytes()));
}

/// Returns the last bookmark, from `first` on, that certainly does not come after `term`.
std::size_t ModelIndex::bookmark_before(std::string_view term, std::uint64_t head,
                                        std::size_t first) const {
  const std::string_view start = term.substr(0, Bookmark().start.size());
  const auto is_before = [&](const std::uint64_t& other) {
    return other != head ? other < head : bookmarks_[&other - heads_.data()].first_bytes() < start;
  };
  // The next term is usually near, so the range to search starts small and doubles.
  std::size_t reach = 8;
  while (first + reach < heads_.size() && is_before(heads_[first + reach])) reach *= 2;
  const auto range =
      std::span(heads_).subspan(first + 1, std::min(reach, heads_.size() - first - 1));
  return first + (std::ranges::partition_point(range, is_before) - range.begin());
}

// The terms are sorted, so that one forward pass over the file finds them all.
void ModelIndex::find_missing(std::span<const Entry> terms, std::span<TermColumn> columns) const {
  std::vector<MissingTerm> missing = missing_in_order(terms, columns, filter_);
  std::size_t nearest = 0;
  for (MissingTerm& term : missing) {
    term.bookmark = nearest = bookmark_before(terms[term.id].key.view(), term.head, nearest);
  }

  RunReader reader(run_, 0);
  Tally before;
  std::uint64_t column = dropped;
  const auto advance = [&] {
    if (!reader.next()) return false;
    column = selection_.place(reader.current(), before);
    return true;
  };
  for (std::size_t index = 0; index < missing.size(); ++index) {
    if (index + 1 < missing.size()) fetch_ahead(&bookmarks_[missing[index + 1].bookmark]);
    const std::uint32_t id = missing[index].id;
    const std::string_view term = terms[id].key.view();
    const Bookmark& bookmark = bookmarks_[missing[index].bookmark];
    if (index == 0 || bookmark.position.offset > reader.position().offset) {
      reader.resume(bookmark.position, bookmark.first_bytes());
      before = {bookmark.columns_before};
      if (!advance()) return;
    }
    std::size_t matched = common_size(reader.current().term, term);
    while (sorts_before(reader.current().term, term, matched)) {
      do {
        if (!advance()) return;
      } while (reader.position().shared > matched);
      matched = reader.position().shared;
      matched += common_size(reader.current().term.substr(matched), term.substr(matched));
    }
    if (matched == reader.current().term.size()) columns[id] = {reader.current().df, column};
  }
}

}  // namespace tfidf
