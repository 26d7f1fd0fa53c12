// What a run can be told. Each field is the command's option of the same name (docs/options.md),
// and one left unset takes its value from the model, the preset or the default, in that order.
// These are plain values: a call copies what it needs and keeps no reference to them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tfidf {

enum class Format { lines, json, csv, tsv, twitter, files, log, parquet };
enum class Tokenizer { words, sklearn, tweets, logs, whitespace };
enum class Segmenter { icu, mecab, builtin };
enum class Preset { textbook, sklearn, gensim, spark, bm25 };
enum class Tf { relative, count, log, binary, augmented, bm25 };
enum class Idf { plain, smooth, probabilistic, bm25, none };
enum class LogBase { ten, two, e };
enum class Norm { none, l1, l2 };

/// The shortest and the longest n-gram, both included.
struct NgramRange {
  unsigned min = 1;
  unsigned max = 1;
  bool operator==(const NgramRange&) const = default;
};

/// A number of documents (`2`) or a share of them (`0.5`).
using DfLimit = std::variant<std::int64_t, double>;

/// How bytes become documents.
struct InputOptions {
  std::optional<Format> format;
  std::vector<std::string> fields;
  std::optional<std::string> id;
  std::optional<char> delimiter;
  bool no_header = false;
  std::optional<std::string> record_start;
  std::optional<std::string> encoding;
  bool strict = false;
  std::optional<std::string> group_by;
  std::optional<std::string> group_pattern;
  bool skip_retweets = false;
  std::uint64_t first_id = 1;
  std::vector<std::string> where;  ///< tests such as "lang=en", which a record must all pass
  std::vector<std::string> include;
  std::optional<char> escape_char;
  bool unescape = false;
  bool strip_html = false;
  bool lenient = false;
  std::optional<std::string> since;
  std::optional<std::string> until;
  std::optional<std::string> time;
  std::optional<std::string> time_format;
};

/// How a document's text becomes terms. A model keeps these.
struct TermOptions {
  std::optional<Tokenizer> tokenizer;
  std::vector<std::string> terms;
  std::optional<std::string> terms_file;
  std::optional<Segmenter> segmenter;
  std::vector<std::string> pos;
  std::optional<std::string> mecab_dictionary;
  std::optional<std::string> mecab_user_dictionary;
  std::optional<std::string> token_pattern;
  bool keep_case = false;
  std::vector<std::string> ignore_patterns;
  std::vector<std::string> keep_patterns;
  std::vector<std::string> stop_words;  ///< a language, such as "english", or the path of a list
  std::optional<std::string> stem;
  std::optional<NgramRange> ngrams;
  std::optional<NgramRange> char_ngrams;
  bool strip_accents = false;
  std::optional<std::string> locale;
  std::optional<unsigned> min_length;
  bool across_words = false;
  std::optional<std::uint64_t> hash;
  std::vector<std::string> stop_list;  ///< the words themselves, beside those of `stop_words`
  bool keep_links = false;
};

/// Which terms are kept, and how counts become weights.
struct WeightOptions {
  std::optional<Preset> preset;
  std::optional<Tf> tf;
  std::optional<Idf> idf;
  std::optional<double> idf_offset;
  std::optional<LogBase> log_base;
  std::optional<Norm> norm;
  std::optional<double> k1;
  std::optional<double> b;
  std::optional<bool> count_blank;
  std::optional<DfLimit> min_df;
  std::optional<DfLimit> max_df;
  std::optional<std::uint64_t> max_features;
  std::optional<std::string> vocabulary;  ///< the path of a list
  std::optional<std::uint64_t> top;
  bool keep_unseen = false;
  bool prune = false;
  std::vector<std::string> vocabulary_list;  ///< the terms themselves, after those of `vocabulary`
  bool explain = false;  ///< `weigh` and `transform` also give `Document::factors`
};

struct ResourceOptions {
  std::optional<unsigned> threads;
  std::optional<std::size_t> memory;  ///< bytes
  std::optional<std::string> temp_dir;
};

struct Options {
  InputOptions input;
  TermOptions terms;
  WeightOptions weights;
  ResourceOptions resources;

  /// Hears of damaged records and the like, one call at a time, on any thread.
  std::function<void(std::string_view message)> on_warning;

  /// A stop request, from any thread, ends the run with `Cancelled`.
  std::stop_token stop;
};

}  // namespace tfidf
