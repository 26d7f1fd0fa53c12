// Finds the terms that set each group of records apart from the rest.
#pragma once

#include <cstdint>
#include <string_view>

#include "analyses/keywords/grouping.hpp"
#include "counts/model/model_file.hpp"
#include "input/reader.hpp"
#include "pipeline/job.hpp"
#include "support/walk.hpp"

namespace tfidf {

enum class KeywordScore { log_likelihood, c_tf_idf };

/// The records that a group is compared with: all others, or those of all earlier groups.
enum class Against { rest, past };

struct KeywordRequest {
  Grouping grouping;
  KeywordScore score = KeywordScore::log_likelihood;
  Against against = Against::rest;
  const ModelFile* model = nullptr;  ///< if set, groups are compared with it instead
  std::uint64_t top = 10;
};

/// Of the group's `size` records, `count` hold the term.
struct Keyword {
  std::string_view group;
  std::string_view term;
  double score;
  std::uint64_t count;
  std::uint64_t size;
  std::uint64_t rest_count;
  std::uint64_t rest_size;
};

/// Reports each group's best terms, best first. Groups come in order of first appearance, and
/// windows by time.
void find_keywords(Job& job, Origin origin, const KeywordRequest& request,
                   const Report<Parts<Keyword>>& report);

}  // namespace tfidf
