#include "counts/model/model_index.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "counts/model/front_coding.hpp"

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
      bookmarks_(std::move(bookmarks)) {}

// The terms are sorted, so that one forward pass over the file finds them all.
void ModelIndex::find_missing(std::span<const Entry> terms, std::span<TermColumn> columns) const {
  RunReader reader(run_, 0);
  Tally before;
  std::uint64_t column = dropped;
  const auto advance = [&] {
    if (!reader.next()) return false;
    column = selection_.place(reader.current(), before);
    return true;
  };
  auto next_bookmark = bookmarks_.begin() + 1;
  bool has_started = false;
  for (const auto& [head, id] : missing_in_order(terms, columns, filter_)) {
    const std::string_view term = terms[id].key.view();
    // A bookmark has only the first bytes of its term, so one that ties may be past this term.
    next_bookmark = std::ranges::lower_bound(next_bookmark, bookmarks_.end(),
                                             term.substr(0, Bookmark().start.size()), {},
                                             &Bookmark::first_bytes);
    const Bookmark& bookmark = next_bookmark[-1];
    if (!std::exchange(has_started, true) || bookmark.position.offset > reader.position().offset) {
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
