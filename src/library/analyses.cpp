#include "tfidf/analyses.hpp"

#include <algorithm>

#include "analyses/analysis.hpp"
#include "analyses/neighbours/targets.hpp"
#include "library/access.hpp"

namespace tfidf {
namespace {

TakeListing give_rows_to(const OnResult& on_row, const std::stop_token& stop) {
  return [&](const Listing& listing) {
    std::vector<std::string_view> names;
    names.reserve(listing.columns.size());
    for (const ListingColumn& column : listing.columns) names.push_back(column.name);
    listing.rows([&](ListingRow row) {
      on_row({names, row});
      check_stop(stop);
    });
  };
}

/// `Own` is the analysis's struct. Its `model`, `show` and `assignments` go into the request, if it
/// has them.
template <class Own>
void analyse(const Analysis& analysis, const Input& input, const std::optional<Input>& second_input,
             const Options& options, const Own& own, const OnResult& on_row) {
  OptionValues values;
  values.options = options;
  values.get<Own>() = own;
  Request request{.values = values, .answer = give_rows_to(on_row, options.stop)};
  if constexpr (requires { own.model; }) {
    if (own.model) request.model = ModelAccess::file(*own.model);
  }
  if constexpr (requires { own.show; }) request.shown = ShownFields(own.show);
  if constexpr (requires { own.assignments; }) {
    if (own.assignments) request.assignments = give_rows_to(own.assignments, options.stop);
  }
  Settings settings = settings_for(analysis, values, request.model);
  request.sources.push_back(InputAccess::source(input, settings));
  if (second_input) request.sources.push_back(InputAccess::source(*second_input, settings));
  if constexpr (requires { own.to_field; }) {
    InputOptions& targets = request.sources.back().options;
    if (own.to) targets = neighbours::with_own_format(targets, own.to_field.has_value());
  }
  adapt_to_input(settings, analysis, request, options.stop);
  run_call(settings, options.on_warning, options.stop,
           [&](Job& job) { analysis.run(job, request); });
}

}  // namespace

const ResultValue& ResultRow::operator[](std::string_view column) const {
  const auto found = std::ranges::find(columns, column);
  if (found == columns.end()) fail<UsageError>("the answer has no column \"{}\"", column);
  return values[found - columns.begin()];
}

void keywords(const Input& input, const Options& options, const KeywordsOptions& own,
              const OnResult& on_row) {
  analyse(keywords_analysis(), input, {}, options, own, on_row);
}

void patterns(const Input& input, const Options& options, const PatternsOptions& own,
              const OnResult& on_row) {
  analyse(patterns_analysis(), input, {}, options, own, on_row);
}

void diff(const Input& old_log, const Input& new_log, const Options& options,
          const DiffOptions& own, const OnResult& on_row) {
  analyse(diff_analysis(), old_log, new_log, options, own, on_row);
}

void diff(const Input& log, const Options& options, const DiffOptions& own,
          const OnResult& on_row) {
  analyse(diff_analysis(), log, {}, options, own, on_row);
}

void rare(const Input& input, const Options& options, const RareOptions& own,
          const OnResult& on_row) {
  analyse(rare_analysis(), input, {}, options, own, on_row);
}

void search(const Input& input, const Options& options, const SearchOptions& own,
            const OnResult& on_row) {
  analyse(search_analysis(), input, own.queries, options, own, on_row);
}

void similar(const Input& input, const Options& options, const SimilarOptions& own,
             const OnResult& on_row) {
  analyse(similar_analysis(), input, own.to, options, own, on_row);
}

void dedupe(const Input& input, const Options& options, const DedupeOptions& own,
            const OnResult& on_row) {
  analyse(dedupe_analysis(), input, own.to, options, own, on_row);
}

void cluster(const Input& input, const Options& options, const ClusterOptions& own,
             const OnResult& on_row) {
  analyse(cluster_analysis(), input, {}, options, own, on_row);
}

}  // namespace tfidf
