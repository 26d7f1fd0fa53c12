#include "text/tokenizers/term_list.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <string_view>

#include "text/term_buffer.hpp"

namespace tfidf {

TermList::TermList(const std::vector<std::string>& terms, std::size_t table_bytes) {
  std::uint32_t column_count = 1;
  for (const std::string& term : terms) {
    longest_term_ = std::max(longest_term_, term.size());
    for (const unsigned char byte : term) {
      if (columns_[byte] == 0) columns_[byte] = column_count++;
    }
  }
  build_trie(terms);
  tabled_states_ = static_cast<State>(std::clamp<std::size_t>(
      table_bytes / (column_count * sizeof(TabledState)), 1, labels_.size()));
  // A transition in the table leads to a child of a tabled state, and that child's number must fit
  // in a `TabledState`.
  while (nodes_[tabled_states_].first_child > std::numeric_limits<TabledState>::max())
    --tabled_states_;
  for (std::uint32_t& column : columns_) column *= tabled_states_;
  table_.resize(std::size_t{column_count} * tabled_states_);
  link_states();
}

void TermList::build_trie(const std::vector<std::string>& terms) {
  std::vector<std::string_view> sorted(terms.begin(), terms.end());
  std::sort(sorted.begin(), sorted.end());

  // Each state stands for a prefix, and so for the range of sorted terms that start with it.
  struct Range {
    std::size_t begin, end;
    std::uint32_t depth;
  };
  std::deque<Range> waiting{{0, sorted.size(), 0}};
  labels_.push_back(0);
  matches_.emplace_back();
  for (; !waiting.empty(); waiting.pop_front()) {
    auto [begin, end, depth] = waiting.front();
    nodes_.push_back({static_cast<State>(labels_.size())});
    longest_match_.push_back(0);
    if (begin < end && sorted[begin].size() == depth) {
      longest_match_.back() = static_cast<std::uint32_t>(matches_.size());
      matches_.push_back({depth});
      ++begin;
    }
    while (begin < end) {
      const std::size_t first = begin;
      while (begin < end && sorted[begin][depth] == sorted[first][depth]) ++begin;
      labels_.push_back(sorted[first][depth]);
      waiting.push_back({first, begin, depth + 1});
    }
  }
  nodes_.push_back({static_cast<State>(labels_.size())});
  nodes_.shrink_to_fit();
  longest_match_.shrink_to_fit();
}

void TermList::link_states() {
  ends_term_.reserve(labels_.size());
  for (State state = 0; state < labels_.size(); ++state) {
    const State failure = nodes_[state].failure;
    std::uint32_t& match = longest_match_[state];
    (match != 0 ? matches_[match].shorter : match) = longest_match_[failure];
    ends_term_.push_back(match != 0 ? 1 : 0);

    const bool tabled = state < tabled_states_;
    if (tabled && state != 0) {
      for (std::size_t column = 0; column < table_.size(); column += tabled_states_) {
        table_[column + state] = table_[column + failure];
      }
    }
    for (State child = nodes_[state].first_child; child < nodes_[state + 1].first_child; ++child) {
      nodes_[child].failure = state == 0 ? 0 : step(failure, labels_[child]);
      if (tabled) table_[columns_[labels_[child]] + state] = static_cast<TabledState>(child);
    }
  }
}

TermList::State TermList::step_deep(State state, unsigned char byte) const {
  for (; state >= tabled_states_; state = nodes_[state].failure) {
    for (State child = nodes_[state].first_child; child < nodes_[state + 1].first_child; ++child) {
      if (labels_[child] == byte) return child;
    }
  }
  return step(state, byte);
}

std::size_t TermList::memory() const {
  return table_.size() * sizeof(TabledState) + matches_.size() * sizeof(Match) +
         labels_.size() * (sizeof(Node) + sizeof(std::uint32_t) + 2);
}

class TermList::Finder final : public Analyzer {
 public:
  explicit Finder(const TermList& list) : list_(list) { last_end_.resize(list.matches_.size()); }

  void analyze(std::string_view text, TermSink& sink) override {
    terms_.start(sink);
    found_.clear();
    const std::uint64_t origin = position_;
    position_ += text.size();
    State state = 0;
    bool any = false;
    for (std::size_t begin = 0; begin < text.size(); begin += stride) {
      const std::size_t end = std::min(begin + stride, text.size());
      state = walk(text.substr(begin, end - begin), state);
      std::size_t count = 0;
      for (std::size_t at = begin; at < end; ++at) {
        ends_[count] = static_cast<std::uint16_t>(at - begin);
        count += list_.ends_term_[states_[at - begin]];
      }
      any |= count != 0;
      for (const std::size_t at : std::span(ends_.data(), count)) {
        record_matches(text, origin, {begin + at + 1, list_.longest_match_[states_[at]]});
      }
      const std::size_t unsettled = end == text.size() ? 0 : std::min(end, list_.longest_term_);
      emit_before(text.data() + end - unsettled);
    }
    terms_.flush();
    missed_ |= !any && !text.empty();
  }

  std::string_view removed_by() const override { return missed_ ? "--terms" : ""; }

 private:
  static constexpr std::size_t stride = 1024;

  struct End {
    std::size_t offset;
    std::uint32_t match;
  };

  /// Runs the automaton over `part`, starting from `state`. Stores the state after each byte in
  /// `states_`, and returns the last one.
  ///
  /// Each step must wait for the previous step's table look-up, so several walkers each take a
  /// share of the text and run interleaved. A state depends only on the last `longest_term_` bytes.
  /// A walker therefore starts that many bytes early, and is in the right state when it reaches its
  /// own share. The previous walker later overwrites the states from that head start.
  State walk(std::string_view part, State state) {
    constexpr std::size_t walkers = 8;
    const std::size_t lead = list_.longest_term_;
    std::size_t at = 0;
    if (part.size() >= walkers * lead) {
      const std::size_t share = (part.size() - lead) / walkers;
      std::array<State, walkers> current{state};
      for (; at < share + lead; ++at) {
#pragma GCC unroll 8
        for (std::size_t walker = 0; walker < walkers; ++walker) {
          current[walker] = list_.step(current[walker], part[walker * share + at]);
          states_[walker * share + at] = current[walker];
        }
      }
      state = current.back();
      at = walkers * share + lead;
    }
    for (; at < part.size(); ++at) states_[at] = state = list_.step(state, part[at]);
    return state;
  }

  void record_matches(std::string_view text, std::uint64_t origin, End end) {
    for (std::uint32_t match = end.match; match != 0; match = list_.matches_[match].shorter) {
      const std::size_t size = list_.matches_[match].size;
      if (origin + end.offset - size < last_end_[match]) continue;
      last_end_[match] = origin + end.offset;
      // Matches arrive in order of their ends, which is nearly the order of their starts, so an
      // insertion sort is cheap.
      const std::string_view term(text.data() + end.offset - size, size);
      found_.push_back(term);
      auto place = found_.end() - 1;
      for (; place != found_.begin() && place[-1].data() > term.data(); --place) *place = place[-1];
      *place = term;
    }
  }

  void emit_before(const char* limit) {
    auto term = found_.begin();
    for (; term != found_.end() && term->data() < limit; ++term) terms_.add(*term);
    found_.erase(found_.begin(), term);
  }

  const TermList& list_;
  std::uint64_t position_ = 0;      ///< bytes in all texts so far, so `last_end_` needs no reset
  Buffer<std::uint64_t> last_end_;  ///< by term, where its last occurrence ended
  std::array<State, stride> states_{};
  std::array<std::uint16_t, stride> ends_{};
  std::vector<std::string_view> found_;
  TermBuffer terms_;
  bool missed_ = false;
};

std::unique_ptr<Analyzer> TermList::make_finder() const {
  return std::make_unique<Finder>(*this);
}

}  // namespace tfidf
