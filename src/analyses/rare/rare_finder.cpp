#include "analyses/rare/rare_finder.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "counts/batch/dictionary.hpp"
#include "support/error.hpp"
#include "support/storage/bytes.hpp"

namespace tfidf {
namespace {

// The nodes of both trees.
constexpr std::size_t bytes_per_find = 200;

// The score is the fourth root of the mean fourth power of the idfs. That lies between their mean,
// which a line's routine words drown, and their maximum, which one odd word in a path can win.
double fourth_power(double idf) {
  const double square = std::max(idf, 0.0) * idf;
  return square * square;
}

double score_from(double sum_of_powers, std::size_t terms) {
  return std::sqrt(std::sqrt(sum_of_powers / static_cast<double>(terms)));
}

}  // namespace

/// Picks the documents of a batch that may belong on the list, each set of terms once.
class RareFinder::Lane final : public RowLane {
 public:
  explicit Lane(RareFinder& finder) : finder_(finder) {}

  void prepare(Rows& rows) override {
    sets_.clear();
    candidates_.clear();
    documents_.clear();
    const std::span<const BatchTerm> terms = rows.terms();
    // The order of a sum changes its last digits, so this first test leaves a margin.
    const double rough_bar = finder_.bar_ * (1 - 1e-6);
    while (const Row* row = rows.next()) {
      if (row->cells.empty()) continue;
      double sum = 0;
      for (const Cell& cell : row->cells) sum += fourth_power(terms[cell.term].idf);
      if (score_from(sum, row->cells.size()) >= rough_bar) consider(*row, terms);
    }
  }

  void commit(Rows& rows) override {
    for (const Candidate& candidate : candidates_) {
      if (candidate.score < finder_.bar_) continue;
      const Entry& set = sets_.entries()[candidate.set];
      finder_.offer(spell(set.key.view(), rows.terms(), candidate.score),
                    {candidate.score, candidate.row, set.total},
                    documents_.view().substr(candidate.offset, candidate.size));
    }
  }

 private:
  struct Candidate {
    std::uint32_t set;
    std::uint64_t row;
    double score;
    std::size_t offset;  ///< of its `ShownDocument` in `documents_`
    std::size_t size;
  };

  struct Word {
    std::string_view term;
    bool is_rare;
  };

  void consider(const Row& row, std::span<const BatchTerm> terms) {
    term_ids_.clear();
    for (const Cell& cell : row.cells) term_ids_.push_back(cell.term);
    std::sort(term_ids_.begin(), term_ids_.end());
    const std::uint32_t set = sets_.intern(Key::from_padded(term_ids_.view()));
    if (++sets_.entries()[set].total > 1) return;

    // Summed in sorted order, the same set gives the same bits whatever the order of its terms.
    idfs_.clear();
    for (const Cell& cell : row.cells) idfs_.push_back(terms[cell.term].idf);
    std::sort(idfs_.begin(), idfs_.end());
    double sum = 0;
    for (const double idf : idfs_) sum += fourth_power(idf);
    const std::size_t offset = documents_.size();
    ShownDocument::put(documents_, row);
    candidates_.push_back(
        {set, row.index, score_from(sum, idfs_.size()), offset, documents_.size() - offset});
  }

  /// The set in a form that does not depend on the batch: the terms in byte order, each followed by
  /// whether its idf reaches the score.
  std::string_view spell(std::string_view term_ids, std::span<const BatchTerm> terms,
                         double score) {
    // If all idfs are equal, rounding may put the score above them.
    const double least_idf = score * (1 - 1e-9);
    words_.clear();
    for (Unpacker in(term_ids); !in.done();) {
      const BatchTerm& term = terms[in.fixed<std::uint32_t>()];
      words_.push_back({term.key.view(), term.idf > least_idf});
    }
    std::sort(words_.begin(), words_.end(),
              [](const Word& a, const Word& b) { return a.term < b.term; });
    spelled_.clear();
    for (const Word& word : words_) {
      put_string(spelled_, word.term);
      spelled_.push_back(word.is_rare ? 1 : 0);
    }
    return spelled_.view();
  }

  RareFinder& finder_;
  Dictionary sets_;  ///< of sorted term ids; `total` counts the repeats
  Buffer<Candidate> candidates_;
  Buffer<char> documents_;
  Buffer<std::uint32_t> term_ids_;
  Buffer<double> idfs_;
  Buffer<Word> words_;
  Buffer<char> spelled_;
};

void RareFinder::begin(const Shape& /*shape*/, const WriterRoom& room) {
  if (memory_limit_ == 0) memory_limit_ = room.shared_bytes / 4 * 3;
  documents_.emplace(room.shared_bytes - memory_limit_, room.temp);
}

std::unique_ptr<RowLane> RareFinder::make_lane() {
  return std::make_unique<Lane>(*this);
}

void RareFinder::offer(std::string_view terms, Find find, std::string_view document) {
  if (const auto known = finds_.find(terms); known != finds_.end()) {
    known->second.repeats += find.repeats;
    return;
  }
  if (ranking_.size() == count_) {
    const auto last = *ranking_.rbegin();
    if (find.score <= last->second.score) return;
    memory_ -= bytes_per_find + last->first.size();
    ranking_.erase(last);
    finds_.erase(last);
  }
  memory_ += bytes_per_find + terms.size();
  if (memory_ > memory_limit_) {
    fail("the {} most unusual documents do not fit the budget; lower --top or raise --memory",
         count_);
  }
  find.offset = documents_->append(document);
  find.size = document.size();
  ranking_.insert(finds_.emplace(terms, find).first);
  if (ranking_.size() == count_) bar_ = (*ranking_.rbegin())->second.score;
}

void RareFinder::finish() {
  report_([this](const Visitor<RareDocument>& visit) { for_each(visit); });
}

void RareFinder::for_each(const Visitor<RareDocument>& visit) const {
  Buffer<char> scratch;
  std::vector<std::string_view> rarest;
  for (const auto& ranked : ranking_) {
    rarest.clear();
    for (Unpacker words(ranked->first); !words.done();) {
      const std::string_view term = words.string();
      if (words.fixed<char>() != 0) rarest.push_back(term);
    }
    const Find& find = ranked->second;
    Unpacker in(documents_->read(find.offset, find.size, scratch));
    visit({ShownDocument::take(in), find.score, find.repeats, rarest});
  }
}

}  // namespace tfidf
