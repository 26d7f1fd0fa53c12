// The analyses. Each function gives the rows of the command that has its name, and each field of
// its struct is that command's option of the same name (docs/options.md). They run as the functions
// of pipeline.hpp do.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tfidf/model.hpp"
#include "tfidf/options.hpp"
#include "tfidf/pipeline.hpp"
#include "tfidf/window_length.hpp"

#pragma GCC visibility push(default)
namespace tfidf {

/// Text is valid UTF-8, and numbers are finite. `std::monostate` is a value that is missing. A
/// document is given by its number, or by text if it has an id or is named `FILE:LINE`.
using ResultValue = std::variant<std::monostate, std::string_view, std::uint64_t, double>;

/// One row of an answer. Its views are valid only during the callback.
struct ResultRow {
  std::span<const std::string_view> columns;
  std::span<const ResultValue> values;

  /// Throws `UsageError` if there is no such column.
  const ResultValue& operator[](std::string_view column) const;

  // These throw `std::bad_variant_access` for a value of another type.
  std::string_view text(std::string_view column) const {
    return std::get<std::string_view>((*this)[column]);
  }
  std::uint64_t integer(std::string_view column) const {
    return std::get<std::uint64_t>((*this)[column]);
  }
  double score(std::string_view column) const { return std::get<double>((*this)[column]); }
};

/// Called for each row in order: one call at a time, on any thread. An exception from it ends the
/// run, and reaches the caller as it is.
using OnResult = std::function<void(const ResultRow&)>;

/// As `top`: no limit.
inline constexpr std::uint64_t all_results = std::numeric_limits<std::uint64_t>::max();

enum class KeywordScore { log_likelihood, c_tf_idf };

/// The records that a group is compared with: all others, or those of all earlier windows.
enum class Against { rest, past };

struct KeywordsOptions {
  std::vector<std::string> group_by;
  std::optional<std::string> group_pattern;
  std::optional<WindowLength> every;  ///< `InputOptions` says where the times are
  std::optional<Against> against;
  KeywordScore score = KeywordScore::log_likelihood;
  std::uint64_t top = 10;
  std::optional<Model> model;
  std::vector<std::string> show;  ///< fields of a typical record of the group that holds the term
};

/// The columns are `group term score count size rest_count rest_size`.
void keywords(const Input& input, const Options& options, const KeywordsOptions& own,
              const OnResult& on_row);

struct PatternsOptions {
  std::uint64_t top = all_results;
  std::vector<std::string> show;
  OnResult assignments;  ///< if set, it then gets `doc pattern` for each line that is not blank
  std::vector<std::uint64_t> pattern;
  bool values = false;
  std::optional<std::string> save;
};

/// The columns are `pattern count doc template level first last`, or with `values` they are
/// `pattern position value count`. Here and in `diff`, a path may be that of a baseline.
void patterns(const Input& input, const Options& options, const PatternsOptions& own,
              const OnResult& on_row);

struct DiffOptions {
  bool follow = false;  ///< gives only the new kinds, each as soon as its first line arrives
  std::vector<std::string> show;
  std::optional<std::string> at;
  std::uint64_t top = all_results;
};

/// The columns are `change old_count new_count doc text level`.
void diff(const Input& old_log, const Input& new_log, const Options& options,
          const DiffOptions& own, const OnResult& on_row);

/// Compares one log before and from `own.at`.
void diff(const Input& log, const Options& options, const DiffOptions& own, const OnResult& on_row);

struct RareOptions {
  std::uint64_t top = 20;
  std::optional<Model> model;
  std::vector<std::string> show;
};

/// The columns are `doc score repeats text`.
void rare(const Input& input, const Options& options, const RareOptions& own,
          const OnResult& on_row);

struct SearchOptions {
  std::string query;             ///< quotes in it require a phrase
  std::optional<Input> queries;  ///< one on each line or in each string, in place of `query`
  std::uint64_t top = 10;
  std::vector<std::string> show;
  bool explain = false;
};

/// The columns are `query doc score text`, and with `explain` a last one, `why`.
void search(const Input& input, const Options& options, const SearchOptions& own,
            const OnResult& on_row);

struct SimilarOptions {
  std::uint64_t top = 10;
  double min_score = 0.5;
  std::optional<Input> to;
  std::vector<std::string> show;
  bool explain = false;
  std::optional<std::string> to_field;
};

/// The columns are `doc other score`, and with `explain` a last one, `why`.
void similar(const Input& input, const Options& options, const SimilarOptions& own,
             const OnResult& on_row);

struct DedupeOptions {
  double min_score = 0.9;
  std::vector<std::string> show;
  OnResult assignments;     ///< if set, it then gets `doc kept` for each document that is not blank
  std::optional<Input> to;  ///< a document that repeats one of these is dropped, and has no `kept`
  std::optional<std::string> to_field;
};

/// The columns are `doc repeats text`.
void dedupe(const Input& input, const Options& options, const DedupeOptions& own,
            const OnResult& on_row);

struct ClusterOptions {
  unsigned clusters = 10;
  std::uint64_t top = 8;  ///< keywords for each
  std::uint64_t seed = 0;
  std::vector<std::string> show;
  OnResult assignments;  ///< if set, it then gets `doc cluster` for each document that is not blank
};

/// The columns are `cluster size keywords doc text`.
void cluster(const Input& input, const Options& options, const ClusterOptions& own,
             const OnResult& on_row);

}  // namespace tfidf
#pragma GCC visibility pop
