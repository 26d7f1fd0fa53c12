// The lines format: each line is a document, or with --record-start, each group of lines.
#pragma once

#include <memory>

#include "input/records/syntax.hpp"

namespace tfidf {

std::unique_ptr<Syntax> lines_syntax(const ReadPlan& plan);

}  // namespace tfidf
