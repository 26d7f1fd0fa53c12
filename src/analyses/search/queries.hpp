#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "counts/batch/dictionary.hpp"
#include "input/document_source.hpp"
#include "pipeline/job.hpp"
#include "text/analyzer.hpp"

namespace tfidf {

/// Queries cut into terms by the same rules as the documents.
class Queries {
 public:
  struct TermUse {
    std::uint32_t term;  ///< its id among the distinct terms of all queries
    std::uint32_t count;
  };

  struct Query {
    std::uint64_t number;
    std::string text;  ///< its start, for a heading
    std::vector<TermUse> terms;
  };

  /// The text is valid UTF-8. Throws `UsageError` if it has no terms. With `finds_hashtags`, each
  /// word also stands for its hashtag.
  static Queries from_text(const Job& job, std::string_view text, bool finds_hashtags);

  /// Each line that is not blank is a query, numbered by its line. One with no terms is left out,
  /// with a warning.
  static Queries from_lines(Job& job, Origin origin, bool finds_hashtags);

  std::span<const Query> all() const { return queries_; }
  std::span<const Entry> terms() const { return terms_.entries(); }

  const Dictionary& dictionary() const { return terms_; }

  /// Thread-safe.
  std::optional<std::uint32_t> find(const Key& term) const { return terms_.find(term); }

  /// What the queries and an index of them occupy.
  std::size_t memory() const { return terms_.memory() + list_bytes_; }

 private:
  class FileLane;

  /// `text` is padded. Returns why it has no terms, if it has none.
  std::optional<std::string> add(std::uint64_t number, std::string_view text, Analyzer& analyzer);

  bool finds_hashtags_ = false;
  Dictionary terms_;
  std::vector<Query> queries_;
  std::size_t list_bytes_ = 0;
  std::uint64_t left_out_ = 0;
  std::string first_left_out_;  ///< its place, and why it has no terms
};

}  // namespace tfidf
