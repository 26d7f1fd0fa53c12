#include "analyses/patterns/log_options.hpp"

namespace tfidf {

Analysis with_log_options(Analysis analysis) {
  analysis.shared = {{document_options}};
  analysis.own.push_back(reworded(term_options(), "keep-pattern",
                                  "Keep what matches in the pattern, such as a status code"));
  analysis.own.push_back(
      reworded(term_options(), "ignore-pattern", "Take what matches as a value that varies"));
  analysis.own.push_back(
      reworded(term_options(), "locale", "Read the names of months in this language too"));
  analysis.defaults = {.tokenizer = Tokenizer::logs, .log = LogDefault::usually};
  return analysis;
}

void warn_of_unused_term_options(const Job& job, const Request& request,
                                 std::string_view analysis) {
  // `usual` has the job's value for each setting that needs no warning, and defaults for the rest.
  const TermSettings& terms = job.settings.terms;
  const Recipe usual{
      .terms = {
          .tokenizer = request.values.options.terms.tokenizer ? Tokenizer::logs : terms.tokenizer,
          .segmenter =
              request.values.options.terms.segmenter ? Segmenter::builtin : terms.segmenter,
          .keep_case = terms.keep_case,
          .ignore_patterns = terms.ignore_patterns,
          .keep_patterns = terms.keep_patterns,
          .locale = terms.locale}};
  for (const Option& option : term_options().options) {
    const auto& saved = option.binding.saved;
    if (!saved || saved->encode(job.settings) == saved->encode(usual)) continue;
    job.warn(
        fmt::format("--{} has no effect on {}, which reads lines as they are written; use "
                    "--keep-pattern or --ignore-pattern",
                    option.name, analysis));
  }
}

}  // namespace tfidf
