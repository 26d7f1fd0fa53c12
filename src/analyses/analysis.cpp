#include "analyses/analysis.hpp"

#include "input/input_start.hpp"
#include "input/logs/log_choice.hpp"
#include "support/error.hpp"

namespace tfidf {

const Analysis* find_analysis(std::string_view name) {
  for (const auto analysis :
       {cluster_analysis, dedupe_analysis, diff_analysis, keywords_analysis, patterns_analysis,
        rare_analysis, search_analysis, similar_analysis}) {
    if (analysis().name == name) return &analysis();
  }
  return nullptr;
}

Settings settings_for(const Analysis& analysis, OptionValues& values, const SharedModel& model) {
  const Options& options = values.options;
  if (options.input.group_by || options.input.group_pattern || options.weights.top ||
      options.weights.explain) {
    fail<UsageError>(
        "{} takes --group-by, --group-pattern, --top and --explain only among its own options",
        analysis.name);
  }
  analysis.check(values, model != nullptr);
  make_percentages_exact(values);
  return resolve(options, {.defaults = analysis.defaults},
                 model ? &model->header().recipe : nullptr);
}

void adapt_to_input(Settings& settings, const Analysis& analysis, Request& request,
                    const std::stop_token& stop) {
  DocumentSource& first = request.sources.front();
  const bool had_format = first.options.format.has_value();
  if (request.model) {
    adapt_to_model(settings, first, analysis.defaults, stop);
  } else {
    adapt_to_input(settings, first, request.values.options, {.defaults = analysis.defaults}, stop);
  }
  if (had_format || first.options.format != Format::log) return;
  for (DocumentSource& source : request.sources) {
    if (may_be_log(source)) source.options.format = Format::log;
  }
}

void check_top(std::uint64_t top) {
  if (top == 0) fail<UsageError>("--top must be at least 1");
}

void read_count_or_all(std::string_view text, std::uint64_t& count) {
  if (text == "all") {
    count = all_results;
  } else if (text.find_first_not_of("0123456789") != std::string_view::npos) {
    fail<UsageError>("expected a whole number, or all");
  } else {
    read_argument(text, count);
  }
}

SharedOptions cosine_options() {
  return {{document_options, term_options, limit_options},
          {"preset", "tf", "idf", "idf-offset", "log-base", "k1", "b", "count-blank"}};
}

void check_cosine(OptionValues& values, double min_score) {
  if (!(min_score >= 0 && min_score <= 1)) {
    fail<UsageError>("--min-score {}: must be from 0 to 1, since it is a cosine", min_score);
  }
  // The vectors are scaled later, in a way that does not depend on the order of a document's words.
  values.options.weights.norm = Norm::none;
}

}  // namespace tfidf
