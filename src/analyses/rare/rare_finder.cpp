#include "analyses/rare/rare_finder.hpp"

#include <algorithm>
#include <cmath>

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
    ids_.clear();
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
    Unpacker ids(ids_.view());
    for (const Candidate& candidate : candidates_) {
      const std::string_view id = ids.string();
      if (candidate.score < finder_.bar_) continue;
      const Entry& set = sets_.entries()[candidate.set];
      finder_.offer(spell(set.key.view(), rows.terms()), candidate.row,
                    {id, candidate.score, set.total, candidate.text, candidate.number});
    }
  }

 private:
  struct Candidate {
    std::uint32_t set;
    std::uint64_t row;
    double score;
    std::string_view text;  ///< in the batch, which lives until the commit
    std::optional<std::uint64_t> number;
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
    candidates_.push_back({set, row.index, score_from(sum, idfs_.size()), row.text,
                           row.id ? std::nullopt : std::optional(row.number)});
    put_string(ids_, row.id ? std::string(*row.id) : std::to_string(row.number));
  }

  /// The set in a form that does not depend on the batch.
  std::string_view spell(std::string_view term_ids, std::span<const BatchTerm> terms) {
    words_.clear();
    for (Unpacker in(term_ids); !in.done();) {
      words_.push_back(terms[in.fixed<std::uint32_t>()].key.view());
    }
    std::sort(words_.begin(), words_.end());
    spelled_.clear();
    for (const std::string_view word : words_) put_string(spelled_, word);
    return spelled_.view();
  }

  RareFinder& finder_;
  Dictionary sets_;  ///< of sorted term ids; `total` counts the repeats
  Buffer<Candidate> candidates_;
  Buffer<char> ids_;
  Buffer<std::uint32_t> term_ids_;
  Buffer<double> idfs_;
  Buffer<std::string_view> words_;
  Buffer<char> spelled_;
};

void RareFinder::begin(const Shape& /*shape*/, const WriterRoom& room) {
  texts_.emplace(room.shared_bytes / 4, room.temp);
  memory_limit_ = room.shared_bytes / 4 * 3;
}

std::unique_ptr<RowLane> RareFinder::make_lane() {
  return std::make_unique<Lane>(*this);
}

void RareFinder::offer(std::string_view terms, std::uint64_t row, const RareDocument& document) {
  if (const auto known = finds_.find(terms); known != finds_.end()) {
    known->second.repeats += document.repeats;
    return;
  }
  if (ranking_.size() == count_) {
    const auto last = *ranking_.rbegin();
    if (document.score <= last->second.score) return;
    memory_ -= bytes_per_find + last->first.size();
    ranking_.erase(last);
    finds_.erase(last);
  }
  memory_ += bytes_per_find + terms.size();
  if (memory_ > memory_limit_) {
    fail("the {} most unusual documents do not fit the budget; lower --top or raise --memory",
         count_);
  }
  const std::uint64_t offset = texts_->append(document.id);
  texts_->append(document.text);
  const Find find{
      document.score, row, document.repeats, offset, document.id.size(), document.text.size(),
      document.number};
  ranking_.insert(finds_.emplace(terms, find).first);
  if (ranking_.size() == count_) bar_ = (*ranking_.rbegin())->second.score;
}

void RareFinder::finish() {
  report_([this](const Visitor<RareDocument>& visit) { for_each(visit); });
}

void RareFinder::for_each(const Visitor<RareDocument>& visit) const {
  Buffer<char> scratch;
  for (const auto& ranked : ranking_) {
    const Find& find = ranked->second;
    const std::string_view both = texts_->read(find.offset, find.id_size + find.text_size, scratch);
    visit({both.substr(0, find.id_size), find.score, find.repeats, both.substr(find.id_size),
           find.number});
  }
}

}  // namespace tfidf
