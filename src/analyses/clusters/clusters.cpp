// `cluster`: topics by spherical k-means. docs/clusters.md gives the method.
#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>

#include "analyses/analysis.hpp"
#include "analyses/clusters/cluster_keywords.hpp"
#include "analyses/clusters/kmeans.hpp"
#include "analyses/common/phrase_choice.hpp"
#include "output/report/formula_text.hpp"
#include "support/size.hpp"
#include "text/marks/term_marker.hpp"

namespace tfidf {
namespace {

// The limit does not depend on the budget, so that the result does not either.
constexpr std::size_t most_centroid_terms = std::size_t{1} << 16;

enum Column { cluster_column, size_column, keywords_column };

TermSet split_keywords(std::string_view joined) {
  constexpr std::string_view separator = ", ";
  TermSet terms;
  for (std::size_t at = 0; at < joined.size();) {
    const std::size_t end = std::min(joined.find(separator, at), joined.size());
    terms.emplace(joined.substr(at, end - at));
    at = end + separator.size();
  }
  return terms;
}

Presentation present_clusters(const Settings& settings) {
  return {.title = "Topics",
          .explanation =
              "Documents that use the same words make a cluster. Each has its size, the "
              "words that set it apart, and its most typical document, in which those "
              "words are marked.",
          .formula = "Spherical k-means by the cosine of the documents’ weights.\n" +
                     weight_text(settings.formula),
          .row_noun = "cluster",
          .bars = {size_column},
          .marks = [marker = std::make_shared<TermMarker>(settings.terms)](ListingRow row,
                                                                           std::size_t column) {
            return marker->find(text_in(row[column]),
                                split_keywords(text_in(row[keywords_column])));
          }};
}

/// Keeps the documents whose rows are wanted.
class FetchingLane final : public RowLane {
 public:
  /// `wanted` gets the number that each row's document has in `documents`.
  FetchingLane(std::map<std::uint64_t, std::uint64_t>& wanted, SpillList& documents)
      : wanted_(wanted), documents_(documents) {}

  void prepare(Rows& rows) override {
    found_.clear();
    const Row* row = rows.next();
    if (row == nullptr) return;
    for (auto next = wanted_.lower_bound(row->index); row != nullptr && next != wanted_.end();
         row = rows.next()) {
      if (row->index != next->first) continue;
      ShownDocument::put(found_.emplace_back((next++)->first, Buffer<char>()).second, *row);
    }
  }

  void commit(Rows& /*rows*/) override {
    for (const auto& [row, document] : found_) wanted_.at(row) = documents_.add(document.view());
  }

 private:
  std::map<std::uint64_t, std::uint64_t>& wanted_;
  SpillList& documents_;
  std::vector<std::pair<std::uint64_t, Buffer<char>>> found_;
};

/// Gives each document that is not blank, with the number of its cluster.
class AssignmentLane final : public RowLane {
 public:
  AssignmentLane(const KMeans& kmeans, std::span<const std::uint64_t> numbers,
                 const Visitor<ListingRow>& visit)
      : kmeans_(kmeans), numbers_(numbers), visit_(visit) {}

  void prepare(Rows& rows) override {
    documents_.clear();
    listed_rows_.clear();
    while (const Row* row = rows.next()) {
      if (row->blank) continue;
      Row bare = *row;
      bare.text = {};
      ShownDocument::put(documents_, bare);
      listed_rows_.push_back(row->index);
    }
  }

  void commit(Rows& /*rows*/) override {
    if (listed_rows_.empty()) return;
    const std::uint64_t first = listed_rows_[0];
    const auto clusters = kmeans_.clusters_of(first, listed_rows_.back() + 1 - first, scratch_);
    Unpacker in(documents_.view());
    for (const std::uint64_t row : listed_rows_) {
      const std::uint32_t cluster = clusters[row - first];
      visit_(std::array<ListingValue, 2>{ShownDocument::take(in).listed_id(),
                                         cluster == no_cluster ? 0 : numbers_[cluster]});
    }
  }

 private:
  const KMeans& kmeans_;
  std::span<const std::uint64_t> numbers_;
  const Visitor<ListingRow>& visit_;
  Buffer<char> documents_;
  Buffer<std::uint64_t> listed_rows_;
  Buffer<char> scratch_;
};

/// The finished clusters, in the order of their numbers.
class Clustering {
 public:
  Clustering(Job& job, Corpus& corpus, KMeans& kmeans)
      : job_(job),
        corpus_(corpus),
        kmeans_(kmeans),
        summaries_(kmeans.summarise()),
        numbers_(summaries_.size()) {
    for (std::uint32_t cluster = 0; cluster < summaries_.size(); ++cluster) {
      if (summaries_[cluster].size > 0) by_size_.push_back(cluster);
    }
    std::ranges::sort(by_size_, {}, [&](std::uint32_t cluster) {
      return std::pair(~summaries_[cluster].size, summaries_[cluster].central_row);
    });
    for (std::size_t rank = 0; rank < by_size_.size(); ++rank) numbers_[by_size_[rank]] = rank + 1;
  }

  std::size_t size() const { return by_size_.size(); }

  std::span<const KMeans::Summary> summaries() const { return summaries_; }

  void list_clusters(const ClusterKeywords& keywords, const Request& request);

  Listing assignments() {
    return {{{"doc", Kind::document}, {"cluster", Kind::integer}},
            [this](const Visitor<ListingRow>& visit) {
              const auto make_lane = [&] {
                return std::make_unique<AssignmentLane>(kmeans_, numbers_, visit);
              };
              corpus_.replay({make_lane, "fetch"}, Phase::writing);
            }};
  }

 private:
  Job& job_;
  Corpus& corpus_;
  const KMeans& kmeans_;
  std::vector<KMeans::Summary> summaries_;
  std::vector<std::uint32_t> by_size_;
  std::vector<std::uint64_t> numbers_;
};

void Clustering::list_clusters(const ClusterKeywords& keywords, const Request& request) {
  std::map<std::uint64_t, std::uint64_t> central;
  for (const std::uint32_t cluster : by_size_) central[summaries_[cluster].central_row];
  SpillList documents(256 * kibibyte, job_.temp);
  const auto make_lane = [&] { return std::make_unique<FetchingLane>(central, documents); };
  corpus_.replay({make_lane, "fetch", "fetch"}, Phase::writing);
  documents.flush();

  Listing listing = request.shown.listing({{"cluster", Kind::integer},
                                           {"size", Kind::integer},
                                           {"keywords", Kind::name},
                                           {"doc", Kind::document},
                                           {"text", Kind::text}});
  listing.present = [&] { return present_clusters(job_.settings); };
  listing.rows = [&](const Visitor<ListingRow>& visit) {
    Buffer<char> scratch;
    Buffer<char> keyword_scratch;
    std::vector<ListingValue> values;
    for (std::size_t rank = 0; rank < size(); ++rank) {
      const KMeans::Summary& summary = summaries_[by_size_[rank]];
      const auto document =
          ShownDocument::from(documents.get(central.at(summary.central_row), scratch));
      visit(request.shown.row(values,
                              {rank + 1, summary.size, keywords.of(by_size_[rank], keyword_scratch),
                               document.listed_id(), document.text},
                              document));
    }
  };
  request.answer(listing);
}

void check_cluster(OptionValues& values, bool /*has_model*/) {
  const auto& own = values.get<ClusterOptions>();
  if (own.clusters == 0) fail<UsageError>("--clusters must be at least 1");
  check_top(own.top);
}

/// Whether a word of the term is a handle or a bare number.
bool has_handle_or_number(std::string_view term) {
  for (std::size_t at = 0; at < term.size();) {
    const std::string_view word = term.substr(at, term.find(' ', at) - at);
    if (word.starts_with('@') || word.find_first_not_of("0123456789") == std::string_view::npos)
      return true;
    at += word.size() + 1;
  }
  return false;
}

/// Handles and numbers would gather posts by who and when, and not by topic. They stay if the user
/// has said what the terms are.
TermExclusion default_exclusion(const Settings& settings, const TermOptions& given) {
  const TermSettings& terms = settings.terms;
  if (given.tokenizer || terms.tokenizer != Tokenizer::tweets || terms.hash ||
      !terms.keep_patterns.empty() || settings.limits.vocabulary) {
    return {};
  }
  return [](std::string_view term) -> std::string_view {
    return has_handle_or_number(term) ? "leaving out handles and numbers, which -t tweets keeps,"
                                      : "";
  };
}

void run_cluster(Job& job, const Request& request) {
  const auto& options = request.values.get<ClusterOptions>();
  Corpus corpus(job, {request.sources, request.shown.requests(), {.text = true}},
                {.keep = Keep::rows_and_columns,
                 .reserved_percent = 50,
                 .exclusion = default_exclusion(job.settings, request.values.options.terms)});
  const StageTimer timer(job.monitor, "cluster");
  constexpr std::size_t term_text_bytes = mebibyte;
  const CentroidTerms terms(corpus, most_centroid_terms, term_text_bytes, job.temp);
  const std::size_t term_count = terms.texts.size();
  const auto clusters = static_cast<std::uint32_t>(
      std::clamp<std::uint64_t>(corpus.totals().documents.with_text, 1, options.clusters));

  const std::size_t needed =
      std::max(start_memory(term_count, clusters), KMeans::memory(term_count, clusters)) +
      terms.columns.memory() + terms.texts.memory() + Sample::memory;
  if (!corpus.plan().assured().holds(needed)) {
    fail(
        "{} clusters of {} terms need {}, more than the budget leaves; raise --memory, or lower "
        "--clusters or --max-features",
        clusters, term_count, format_size(needed));
  }
  Budget spare = corpus.spare_memory().without(needed);
  const Budget for_keywords = spare.take_one_in(has_phrases(job.settings.terms) ? 3 : 32);
  const auto [for_vectors, for_assignments] = spare.split(3, 1);
  const UnitVectors vectors(job, corpus, terms, for_vectors);
  const Sample sample(vectors, corpus, options.seed);
  const auto start = choose_start(job, sample, term_count, clusters, options.seed);
  KMeans kmeans(vectors, term_count, clusters, for_assignments, job.temp);
  kmeans.run(sample, start);

  Clustering clustering(job, corpus, kmeans);
  if (clustering.size() == 0 && corpus.vocabulary().tally().cells > 0) {
    job.warn("every weight is 0, so no document has a cluster; choose another --idf");
  }
  if (clustering.size() > 0 && clustering.size() < options.clusters) {
    job.warn(fmt::format("the documents fill only {} of the {} clusters", clustering.size(),
                         options.clusters));
  }
  const ClusterKeywords keywords(job, {terms.texts, vectors, kmeans, clustering.summaries()},
                                 options.top, for_keywords);
  clustering.list_clusters(keywords, request);
  if (request.assignments) request.assignments(clustering.assignments());
}

}  // namespace

const Analysis& cluster_analysis() {
  static const Analysis analysis{
      .name = "cluster",
      .shared = cosine_options(),
      .own = {{"clusters", 0, "N", into<&ClusterOptions::clusters>(),
               "The number of clusters (default 10)"},
              {"top", 'k', "K", into<&ClusterOptions::top>(),
               "Show this many keywords for each cluster (default 8)"},
              {"seed", 0, "N", into<&ClusterOptions::seed>(),
               "Another number gives another start (default 0)"}},
      .defaults = {.tokenizer = Tokenizer::tweets,
                   .formula = Preset::sklearn,
                   .auto_stop_words = true,
                   .log = LogDefault::if_recognised},
      .check = check_cluster,
      .run = run_cluster,
  };
  return analysis;
}

}  // namespace tfidf
