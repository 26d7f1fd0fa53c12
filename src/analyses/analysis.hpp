// What an analysis is: a function from sources and a request to a listing. The command, the library
// and Python each fill in a request, and present the listing in their own way.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "analyses/common/shown_fields.hpp"
#include "options/table/binding.hpp"
#include "output/listings/presentation.hpp"
#include "pipeline/job.hpp"
#include "pipeline/models.hpp"
#include "tfidf/analyses.hpp"

namespace tfidf {

/// The listing is valid only during the call.
using TakeListing = std::function<void(const Listing&)>;

struct Request {
  const OptionValues& values;  ///< includes the analysis's struct from tfidf/analyses.hpp
  /// The documents, and then any second input: the new log, the targets or the queries.
  DocumentSources sources;
  SharedModel model;  ///< may be null
  ShownFields shown;
  TakeListing answer;
  TakeListing assignments;  ///< called after `answer`; empty unless they are wanted
  WriteBytes save;  ///< takes the baseline of --save; if it is empty, the analysis opens that file
  bool is_for_people = false;  ///< the answer goes into a table or a report
};

struct Analysis {
  std::string_view name;
  SharedOptions shared;
  std::vector<Option> own;  ///< one with the name of a shared option replaces it
  Defaults defaults;
  /// Throws `UsageError`. It may complete the options, which are resolved afterwards.
  void (*check)(OptionValues& values, bool has_model);
  void (*run)(Job& job, const Request& request);
};

const Analysis& cluster_analysis();
const Analysis& dedupe_analysis();
const Analysis& diff_analysis();
const Analysis& keywords_analysis();
const Analysis& patterns_analysis();
const Analysis& rare_analysis();
const Analysis& search_analysis();
const Analysis& similar_analysis();

/// Null if there is none of this name.
const Analysis* find_analysis(std::string_view name);

/// Checks the options, and resolves them with the analysis's defaults. `model` may be null.
Settings settings_for(const Analysis& analysis, OptionValues& values, const SharedModel& model);

/// Gives the result of `settings_for` the defaults that the start of the request's documents
/// implies.
void adapt_to_input(Settings& settings, const Analysis& analysis, Request& request,
                    const std::stop_token& stop);

// The rest is what several analyses have in common.

using Kind = ListingColumn::Kind;

/// Throws `UsageError` for 0.
void check_top(std::uint64_t top);

/// Reads a value of --top that may be `all`.
void read_count_or_all(std::string_view text, std::uint64_t& count);

/// The options of the analyses that compare documents by cosine. --norm is not among them, because
/// it cannot change a cosine.
SharedOptions cosine_options();

/// Throws `UsageError` unless `min_score` is one that a cosine can have, and turns the norm off.
void check_cosine(OptionValues& values, double min_score);

}  // namespace tfidf
