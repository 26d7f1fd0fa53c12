// What `patterns` and `diff` have in common.
#pragma once

#include "analyses/analysis.hpp"

namespace tfidf {

/// Adds the options on reading documents, and the two term options that shape patterns.
Analysis with_log_options(Analysis analysis);

/// Warns of each other term option that was given. They are accepted, so that one set of options
/// serves all commands.
void warn_of_unused_term_options(const Job& job, const Request& request, std::string_view analysis);

}  // namespace tfidf
