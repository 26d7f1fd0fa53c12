// A document with no terms has no cosine, so `dedupe` compares such documents by their texts.
#pragma once

#include <functional>

#include "analyses/neighbours/vectors/vector_corpus.hpp"

namespace tfidf::neighbours {

/// Calls `visit(repeat, original)` for each document of the first source that has no terms, if a
/// document of the second source, or else an earlier one, has the same text.
/// It uses the memory of the index.
void find_equal_texts(Job& job, const VectorCorpus& corpus,
                      const std::function<void(DocumentRow, DocumentRow)>& visit);

}  // namespace tfidf::neighbours
