// What `patterns` and `diff` have in common.
#pragma once

#include "analyses/analysis.hpp"
#include "output/listings/severity.hpp"

namespace tfidf {

/// Adds the options on reading documents, and the two term options that shape patterns.
Analysis with_log_options(Analysis analysis);

/// Warns of each other term option that was given. They are accepted, so that one set of options
/// serves all commands.
void warn_of_unused_term_options(const Job& job, const Request& request, std::string_view analysis);

inline ListingValue text_or_missing(std::string_view text) {
  return text.empty() ? ListingValue() : ListingValue(text);
}

inline ListingValue listed_level(Severity severity) {
  return text_or_missing(name_of(severity));
}

}  // namespace tfidf
