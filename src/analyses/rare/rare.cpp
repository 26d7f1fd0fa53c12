// `rare`: the most unusual documents. docs/formulas.md gives the score.

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <map>
#include <vector>

#include "analyses/analysis.hpp"
#include "counts/batch/dictionary.hpp"
#include "output/report/formula_text.hpp"
#include "pipeline/corpus.hpp"
#include "pipeline/vectorizer_core.hpp"
#include "support/error.hpp"
#include "support/storage/bytes.hpp"
#include "support/storage/spill_list.hpp"
#include "support/top_k.hpp"
#include "text/marks/term_marker.hpp"

namespace tfidf {
namespace {

// What a listed document costs beside its terms: a node of `Finds`, and a place in the ranking.
constexpr std::size_t bytes_per_find = 200;

// The score is the fourth root of the mean fourth power of the idfs, which lies between their mean
// and their maximum. By the mean, a line's routine words would hide its rare one. By the maximum,
// one odd word in a path would decide.
double fourth_power(double idf) {
  const double square = std::max(idf, 0.0) * idf;
  return square * square;
}

double score_from(double sum_of_powers, std::size_t terms) {
  return std::sqrt(std::sqrt(sum_of_powers / static_cast<double>(terms)));
}

/// Finds the most unusual documents, each set of terms once.
///
/// A score depends on the set alone, and the score needed to enter the list only rises. So a set
/// that is on the list in the end has been on it since it first appeared, and its repeats are
/// exact.
class RareFinder final : public RowWriter {
 public:
  /// `for_terms` is the part of the writer's memory that the sets of terms may take. If it is not
  /// given, that is three quarters.
  RareFinder(const Job& job, const Request& request, std::optional<Budget> for_terms)
      : job_(job),
        request_(request),
        top_(request.values.get<RareOptions>().top),
        for_terms_(for_terms),
        ranking_(top_) {}

  void begin(const Shape& /*shape*/, const WriterRoom& room) override {
    const Budget memory = room.shared_bytes;
    if (!for_terms_) for_terms_ = memory.split(3, 1)[0];
    documents_.emplace(memory.without(*for_terms_), room.temp);
  }

  std::unique_ptr<RowLane> make_lane() override;
  void finish() override;

 private:
  class Lane;
  struct Find {
    double score;
    std::uint64_t row;
    std::uint64_t repeats;   ///< the documents with this set of terms, itself included
    std::uint64_t document;  ///< its `ShownDocument` in `documents_`
  };
  using Finds = std::map<std::string, Find, std::less<>>;  ///< by the result of `Lane::spell`

  static bool is_rarer(Finds::iterator a, Finds::iterator b) {
    if (a->second.score != b->second.score) return a->second.score > b->second.score;
    return a->second.row < b->second.row;
  }

  void offer(std::string_view terms, Find find, std::string_view document);

  const Job& job_;
  const Request& request_;
  std::uint64_t top_;
  std::optional<Budget> for_terms_;
  std::size_t term_bytes_ = 0;
  std::optional<SpillList> documents_;
  Finds finds_;
  TopK<Finds::iterator, is_rarer> ranking_;
  std::atomic<double> bar_ = -1;  ///< the lowest score on the list, once it is full
};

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

std::unique_ptr<RowLane> RareFinder::make_lane() {
  return std::make_unique<Lane>(*this);
}

void RareFinder::offer(std::string_view terms, Find find, std::string_view document) {
  if (const auto known = finds_.find(terms); known != finds_.end()) {
    known->second.repeats += find.repeats;
    return;
  }
  std::optional<Finds::iterator> replaced;
  if (ranking_.is_full()) {
    if (find.score <= bar_) return;
    replaced = ranking_.worst();
    term_bytes_ -= bytes_per_find + (*replaced)->first.size();
  }
  term_bytes_ += bytes_per_find + terms.size();
  if (!for_terms_->holds(term_bytes_)) {
    fail("the {} most unusual documents do not fit the budget; lower --top or raise --memory",
         top_);
  }
  find.document = documents_->add(document);
  ranking_.offer(finds_.emplace(terms, find).first);
  if (replaced) finds_.erase(*replaced);
  if (ranking_.is_full()) bar_ = ranking_.worst()->second.score;
}

/// `terms` are those of the row that is being written, as `Lane::spell` gave them.
Presentation present_rare(const Settings& settings, const std::string_view& terms) {
  return {.title = "The most unusual documents",
          .explanation =
              "These have the rarest words, which are marked. Documents with the same "
              "set of terms are listed once, and repeats is their number.",
          .formula =
              "score = the fourth root of the mean of idf⁴ over the document’s distinct terms.\n" +
              idf_text(settings.formula),
          .row_noun = "document",
          .is_log = settings.terms.tokenizer == Tokenizer::logs,
          .marks = [&terms, marker = std::make_shared<TermMarker>(settings.terms)](
                       ListingRow row, std::size_t column) {
            TermSet rarest;
            for (Unpacker in(terms); !in.done();) {
              const std::string_view term = in.string();
              if (in.fixed<char>() != 0) rarest.emplace(term);
            }
            return marker->find(text_in(row[column]), rarest);
          }};
}

void RareFinder::finish() {
  documents_->flush();
  const std::span<const Finds::iterator> ranked = ranking_.sort();
  std::string_view visited_terms;
  Listing listing = request_.shown.listing({{"doc", Kind::document},
                                            {"score", Kind::score},
                                            {"repeats", Kind::integer},
                                            {"text", Kind::text}});
  listing.present = [&] { return present_rare(job_.settings, visited_terms); };
  listing.rows = [&](const Visitor<ListingRow>& visit) {
    Buffer<char> scratch;
    std::vector<ListingValue> values;
    for (const auto& found : ranked) {
      const Find& find = found->second;
      visited_terms = found->first;
      const auto document = ShownDocument::from(documents_->get(find.document, scratch));
      visit(request_.shown.row(
          values, {document.listed_id(), find.score, find.repeats, document.text}, document));
    }
  };
  request_.answer(listing);
}

void check_rare(OptionValues& values, bool has_model) {
  check_top(values.get<RareOptions>().top);
  if (!has_model) return;
  // A term that the model never saw is the rarest of all. Next come those that its own limits drop.
  WeightOptions& weights = values.options.weights;
  weights.keep_unseen = true;
  if (!weights.min_df) weights.min_df = std::int64_t{0};
  if (!weights.max_features) weights.max_features = std::numeric_limits<std::uint64_t>::max();
}

void run_rare(Job& job, const Request& request) {
  Reading reading = request.shown.reading_by_line(request.sources.front());
  if (!request.model) {
    const unsigned percent_for_list = request.values.get<RareOptions>().top > 1000 ? 50 : 0;
    Corpus corpus(job, std::move(reading), {.reserved_percent = percent_for_list});
    RareFinder finder(job, request, corpus.plan().assured());
    return corpus.write(finder);
  }
  const TermSettings& terms = job.settings.terms;
  if (terms.tokenizer == Tokenizer::words && terms.terms.empty() && !terms.token_pattern &&
      !terms.char_ngrams) {
    job.warn(fmt::format(
        "{}: its tokenizer is words, so every new time or id looks rare; for logs, use fit -t logs",
        request.model->name()));
  }
  RareFinder finder(job, request, std::nullopt);
  transform_documents(job, request.model, std::move(reading), finder);
}

}  // namespace

const Analysis& rare_analysis() {
  static const Analysis analysis{
      .name = "rare",
      .shared = SharedOptions{{document_options, term_options, weight_options, limit_options}},
      .own = {{"top", 'k', "K", into<&RareOptions::top>(), "Show this many documents (default 20)"},
              reworded(weight_options(), "tf",
                       "Only `binary` matters here: it makes `--max-features` go by df")},
      .defaults = {.tokenizer = Tokenizer::logs, .log = LogDefault::usually},
      .check = check_rare,
      .run = run_rare,
  };
  return analysis;
}

}  // namespace tfidf
