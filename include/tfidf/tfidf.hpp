// The whole library. docs/library.md shows how to use it.
#pragma once

#include "tfidf/analyses.hpp"
#include "tfidf/error.hpp"
#include "tfidf/matrix.hpp"
#include "tfidf/model.hpp"
#include "tfidf/options.hpp"
#include "tfidf/pipeline.hpp"
#include "tfidf/vectorizer.hpp"
#include "tfidf/version.hpp"
