#include "analyses/keywords/keyword_review.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "analyses/common/phrase_choice.hpp"
#include "analyses/keywords/grouped_rows.hpp"

namespace tfidf {
namespace {

/// Holds every column that is some group's candidate, and in a large vocabulary a few others.
class CandidateFilter {
 public:
  void add(std::uint64_t column) { bits_[column % size] = true; }
  bool may_hold(std::uint64_t column) const { return bits_[column % size]; }

 private:
  static constexpr std::size_t size = std::size_t{1} << 22;
  std::vector<bool> bits_ = std::vector<bool>(size);
};

/// Mixes the two least hashes of the terms. Records with nearly the same terms, such as a post and
/// its retweets, mostly get the same result.
std::uint32_t fingerprint_of(std::span<const Cell> cells, std::span<const BatchTerm> terms) {
  std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t second = least;
  for (const Cell& cell : cells) {
    const std::uint64_t hash = terms[cell.term].key.hash();
    second = std::min(second, std::max(least, hash));
    least = std::min(least, hash);
  }
  return static_cast<std::uint32_t>(least ^ second);
}

/// Passes on the records that may hold a candidate.
class GatheringLane final : public RowLane {
 public:
  GatheringLane(const GroupIndex& groups, const CandidateFilter& filter,
                const KeywordReview::Task& task, GroupRecords& records, SpillList& documents)
      : rows_(groups), filter_(filter), task_(task), records_(records), documents_(documents) {}

  void prepare(Rows& rows) override {
    const std::span<const BatchTerm> terms = rows.terms();
    rows_.for_each(rows, [&](const Row& row, std::uint64_t group) {
      columns_.clear();
      for (const Cell& cell : row.cells) {
        const std::uint64_t column = terms[cell.term].column;
        if (filter_.may_hold(column)) columns_.push_back(column);
      }
      if (columns_.empty()) return;
      GroupRecords::Facts facts{.length = static_cast<std::uint32_t>(row.cells.size())};
      if (task_.finds_examples) {
        facts.fingerprint = fingerprint_of(row.cells, terms);
        ShownDocument::put(bytes_, row);
      }
      const std::size_t document_end = bytes_.size();
      GroupRecords::pack_terms(columns_, bytes_);
      gathered_.push_back({group, facts, document_end, bytes_.size()});
    });
  }

  void commit(Rows& /*rows*/) override {
    std::size_t start = 0;
    for (auto& [group, facts, document_end, end] : gathered_) {
      if (task_.finds_examples) {
        facts.document = documents_.add(bytes_.view().substr(start, document_end - start));
      }
      records_.add(group, facts, bytes_.view().substr(document_end, end - document_end));
      start = end;
    }
    gathered_.clear();
    bytes_.clear();
  }

 private:
  struct Gathered {
    std::uint64_t group;
    GroupRecords::Facts facts;
    std::size_t document_end;  ///< in `bytes_`, where its terms follow
    std::size_t end;
  };

  GroupedRows rows_;
  const CandidateFilter& filter_;
  const KeywordReview::Task& task_;
  GroupRecords& records_;
  SpillList& documents_;
  Buffer<std::uint64_t> columns_;
  Buffer<Gathered> gathered_;
  Buffer<char> bytes_;
};

/// A record is typical if it holds the candidates that usually come with the keyword. That is
/// divided as a cosine would be, but a record gains nothing by being shorter than the mean.
void find_examples(std::uint32_t candidate, GroupRecords& records, Keyword& keyword) {
  struct Example {
    double typicality;
    GroupRecords::Facts facts;
  };
  const GroupRecords::Overlap& overlap = records.overlap_with(candidate);
  const double mean_length =
      static_cast<double>(overlap.total_length) / static_cast<double>(overlap.counts[candidate]);
  std::vector<Example> best;
  records.for_each_with(candidate, [&](const GroupRecords::Facts& facts, auto links) {
    std::uint64_t sum = 0;
    for (const GroupRecords::Link link : links) sum += overlap.counts[link.candidate];
    const double typicality =
        static_cast<double>(sum) / std::sqrt(std::max<double>(facts.length, mean_length));
    const auto copy = std::ranges::find(
        best, facts.fingerprint, [](const Example& example) { return example.facts.fingerprint; });
    if (copy != best.end()) {
      if (copy->typicality > typicality) return;
      best.erase(copy);
    }
    // The records come from last to first, so the earlier one wins a tie.
    const auto place = std::ranges::find_if(
        best, [&](const Example& example) { return example.typicality <= typicality; });
    best.insert(place, {typicality, facts});
    if (best.size() > Keyword::most_examples) best.pop_back();
  });
  for (const Example& example : best)
    keyword.examples[keyword.example_count++] = example.facts.document;
}

[[noreturn]] void fail_for_candidates() {
  fail("the best terms of one group do not fit the budget; lower --top, or raise --memory");
}

}  // namespace

KeywordReview::KeywordReview(Job& job, Corpus& corpus, const GroupIndex& groups,
                             const TermTable& terms, const BestTerms& best, const Task& task,
                             Budget memory)
    : terms_(terms),
      task_(task),
      documents_(task.finds_examples ? memory.take_one_in(4) : 0, job.temp, 200),
      keywords_(memory.take_one_in(8), job.temp),
      // Candidates are weighed between replays, so they can have the memory of the lanes.
      for_candidates_(corpus.plan().lanes_bytes) {
  GroupRecords records(memory, job.temp, job.stop);
  gather_records(job, corpus, groups, best, records);

  const StageTimer timer(job.monitor, "review");
  records.finish();
  std::uint64_t current = 0;
  std::vector<ScoredTerm> of_group;
  best.for_each([&](std::uint64_t group, const ScoredTerm& term) {
    if (group != current && !of_group.empty()) {
      review(current, of_group, records);
      of_group.clear();
    }
    if (of_group.size() == for_candidates_.count_of(GroupRecords::bytes_per_candidate))
      fail_for_candidates();
    current = group;
    of_group.push_back(term);
  });
  if (!of_group.empty()) review(current, of_group, records);
  keywords_.flush();
}

void KeywordReview::gather_records(Job& job, Corpus& corpus, const GroupIndex& groups,
                                   const BestTerms& best, GroupRecords& records) {
  CandidateFilter filter;
  best.for_each([&](std::uint64_t /*group*/, const ScoredTerm& term) {
    check_stop(job.stop);
    filter.add(terms_.column_of(term.text, scratch_));
  });
  const auto make_lane = [&] {
    return std::make_unique<GatheringLane>(groups, filter, task_, records, documents_);
  };
  corpus.replay({make_lane, "find records", "sort records"}, Phase::analysing);
  documents_.flush();
}

void KeywordReview::review(std::uint64_t group, std::span<const ScoredTerm> best,
                           GroupRecords& records) {
  std::vector<std::uint64_t> columns;
  columns.reserve(best.size());
  for (const ScoredTerm& term : best) columns.push_back(terms_.column_of(term.text, scratch_));
  records.load(group, columns);

  std::vector<std::uint32_t> listed(best.size());
  std::iota(listed.begin(), listed.end(), 0);
  if (task_.chooses_phrases) {
    std::vector<PhraseCandidate> candidates;
    std::size_t bytes = best.size() * GroupRecords::bytes_per_candidate;
    for (const ScoredTerm& term : best) {
      const std::string_view text = terms_.text_of(term.text, scratch_);
      bytes += text.size();
      if (!for_candidates_.holds(bytes)) fail_for_candidates();
      candidates.push_back({std::string(text), term.score, term.count});
    }
    listed = choose_phrases(candidates, task_.top, records);
  }
  for (const std::uint32_t candidate : listed) {
    Keyword keyword{group, best[candidate]};
    if (task_.finds_examples) find_examples(candidate, records, keyword);
    keywords_.push_back(keyword);
  }
}

void KeywordReview::for_each(const Visitor<Keyword>& visit) const {
  for (auto reader = keywords_.reader(0, keywords_.size()); !reader.done();) visit(reader.next());
}

}  // namespace tfidf
