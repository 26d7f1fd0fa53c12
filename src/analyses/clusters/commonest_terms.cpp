// A `Selection` with --max-features would choose the same terms. It walks the vocabulary three
// times on one thread, so that it need hold no terms. These are few enough to hold, so one walk
// does.
#include "analyses/clusters/commonest_terms.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "support/storage/bytes.hpp"

namespace tfidf {
namespace {

/// Terms in the order of adding, packed end to end.
struct Candidates {
  std::vector<std::uint64_t> dfs;
  Buffer<char> terms;

  void add(std::string_view term, std::uint64_t df) {
    dfs.push_back(df);
    put_string(terms, term);
  }

  /// Visits the `most` with the highest dfs, in order. Returns the df that a later term must exceed
  /// to be among them.
  template <class Visit>
  std::uint64_t visit_best(std::size_t most, Visit visit) const {
    std::uint64_t bar = 0;
    std::ptrdiff_t ties = 0;
    if (dfs.size() >= most) {
      std::vector<std::uint64_t> ranked = dfs;
      std::uint64_t* const last = &ranked[most - 1];
      std::nth_element(ranked.data(), last, ranked.data() + ranked.size(), std::greater());
      bar = *last;
      ties = std::count(ranked.data(), last + 1, bar);
    }
    Unpacker in(terms.view());
    for (const std::uint64_t df : dfs) {
      const std::string_view term = in.string();
      if (df > bar || (df == bar && ties-- > 0)) visit(term, df);
    }
    return bar;
  }
};

}  // namespace

Dictionary commonest_terms(const TermWalk& terms, std::size_t most) {
  Candidates candidates;
  std::uint64_t bar = 0;
  terms([&](const TermCount& count) {
    if (count.df <= bar) return;
    candidates.add(count.term, count.df);
    if (candidates.dfs.size() < 2 * most) return;
    Candidates best;
    bar = candidates.visit_best(most, std::bind_front(&Candidates::add, &best));
    candidates = std::move(best);
  });
  Dictionary commonest;
  candidates.visit_best(most, [&](std::string_view term, std::uint64_t /*df*/) {
    commonest.intern(Key::from(term));
  });
  return commonest;
}

}  // namespace tfidf
