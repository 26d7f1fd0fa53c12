// A `Selection` with --max-features would choose the same terms, but takes three walks on one
// thread. Here one walk finds the least df that is taken, and a second takes the terms. The first
// holds no text, because the rare terms that it passes may be very long.
#include "analyses/clusters/commonest_terms.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace tfidf {

Dictionary commonest_terms(const TermWalk& terms, std::size_t most) {
  std::vector<std::uint64_t> dfs;
  std::uint64_t least_df = 0;
  const auto keep_highest = [&] {
    if (dfs.size() < most) return;
    std::nth_element(dfs.data(), &dfs[most - 1], dfs.data() + dfs.size(), std::greater());
    dfs.resize(most);
    least_df = dfs.back();
  };
  terms([&](const TermCount& count) {
    if (count.df > least_df) dfs.push_back(count.df);
    if (dfs.size() == 2 * most) keep_highest();
  });
  keep_highest();

  auto ties_left = std::ranges::count(dfs, least_df);
  Dictionary commonest;
  terms([&](const TermCount& count) {
    if (count.df > least_df || (count.df == least_df && ties_left-- > 0)) {
      commonest.intern(Key::from(count.term));
    }
  });
  return commonest;
}

}  // namespace tfidf
