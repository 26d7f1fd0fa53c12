#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/json/json_loader.hpp"
#include "input/json/json_paths.hpp"
#include "input/records/field_values.hpp"
#include "input/twitter/tweets.hpp"

namespace tfidf {

/// Turns JSON records into documents.
class JsonDocuments {
 public:
  /// `usual_key` is the path of the text in this file if --field gives none, or empty if no record
  /// has shown that yet.
  JsonDocuments(const JsonPaths& paths, bool tweets, std::string usual_key, ParserOutput& output);

  /// Adds the documents of a padded record, or returns why the record is broken. `in_envelope`
  /// means that the scanner took it from an array inside a top-level object (see `JsonScanner`).
  std::optional<std::string> add(std::string_view record, bool in_envelope);

  /// Adds the documents of a padded line if it is one value that needs no repair.
  bool add_if_clean(std::string_view line);

  const std::string& usual_key() const { return usual_key_; }

 private:
  enum class Found { nothing, null_text, text, unusable };

  /// The current value at one level of `JsonPaths`.
  struct Level {
    const Json* value = nullptr;  ///< null if it is missing
    std::uint64_t version = 0;    ///< new for each value
  };

  /// A field outside the array whose elements are the documents, such as `id` beside
  /// `posts[].text`. It is looked up once for all those documents.
  struct OuterField {
    std::uint64_t version = 0;
    Found found = Found::nothing;
    std::string padded_text;
  };

  bool reads_tweets() const { return tweet_times_.has_value(); }

  std::optional<std::string> add_loaded(bool in_envelope);
  void walk_record(Json root, bool in_envelope);
  void walk(std::size_t level, const Json* value);
  void add_document();
  Found read_field(std::size_t index);
  Found read_at(std::size_t index, std::size_t level);
  Found read_outer(std::size_t index, std::size_t level);
  bool find_field(std::size_t index, std::size_t level, Json& found);
  static bool find_alternative(const Field& field, Json from, Json& found);
  bool find_usual_text(Json record, Json& found);

  /// Stores the value of field `index`. Returns false if it cannot be text, as with an object.
  bool keep(std::size_t index, Json value);
  bool has_tweet_escapes(const Field& field, std::string_view value) const;
  bool keep_array(std::size_t index, simdjson::dom::array array);
  bool keep_styled_text(std::size_t index, simdjson::dom::array array);
  std::string_view spell(Json scalar, bool numeric = false);
  void list_names(Json value, const std::string& prefix, int depth);

  const JsonPaths& paths_;
  const std::vector<Field>& fields_;
  ParserOutput& output_;
  JsonLoader loader_;
  FieldValues values_;
  std::optional<TimeReader> tweet_times_;  ///< set only when the records are tweets
  std::string usual_key_;
  std::string unusable_key_;  ///< a usual key that held an object before `usual_key_` was known
  std::vector<Level> levels_;
  std::vector<OuterField> outer_fields_;  ///< by level, and then by field
  std::uint64_t last_version_ = 0;
  TweetQuery tweet_query_;
  const Tweet* tweet_ = nullptr;
  std::array<char, 32> spelled_{};
  std::string unescaped_;

  // If parsing has lost the spelling of a number that is needed as text, the record is loaded again
  // with `load_exactly`. The second walk skips the documents that the first has emitted.
  bool in_envelope_ = false;
  bool lost_digits_ = false;
  bool has_noted_includes_ = false;
  std::size_t walked_ = 0;
  std::size_t emitted_ = 0;
};

}  // namespace tfidf
