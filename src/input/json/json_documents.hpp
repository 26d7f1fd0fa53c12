#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/json/json_loader.hpp"
#include "input/json/json_paths.hpp"
#include "input/records/field_values.hpp"
#include "input/twitter/tweet_time.hpp"
#include "input/twitter/tweets.hpp"

namespace tfidf {

/// Turns JSON records into documents.
class JsonDocuments {
 public:
  /// `usual_key` is where the file keeps its text, if an earlier record has shown that.
  JsonDocuments(const JsonPaths& paths, bool tweets, std::string usual_key, Emitter& emitter);

  /// Adds the documents of a padded record, or returns why it is broken. A record `in_envelope`
  /// is an element of `JsonPaths::sole_array`, or a tweet.
  std::optional<std::string> add(std::string_view record, bool in_envelope);

  const std::string& usual_key() const { return usual_key_; }

 private:
  void walk_record(Json root, bool in_envelope);
  void walk(std::size_t level, const Json* value);
  void add_document();
  bool find_field(std::size_t index, Json& found);
  bool find_usual_text(Json record, Json& found);

  /// False for a value that has no text to give, such as an object.
  bool keep(std::size_t index, Json value);
  bool keep_array(std::size_t index, simdjson::dom::array array);
  std::string_view spell(Json scalar);
  void list_names(Json value, const std::string& prefix, int depth);

  const JsonPaths& paths_;
  const std::vector<Field>& fields_;
  Emitter& emitter_;
  JsonLoader loader_;
  FieldValues values_;
  std::optional<TweetClock> clock_;  ///< set for tweets
  std::string usual_key_;
  std::vector<const Json*> levels_;  ///< the value being walked at each; null if it is missing
  const Tweet* tweet_ = nullptr;
  std::array<char, 24> spelled_{};

  // When a number's digits turn out to be lost, the record is loaded again and walked past the
  // documents that it has already given.
  bool lost_digits_ = false;
  std::size_t walked_ = 0;
  std::size_t given_ = 0;
};

}  // namespace tfidf
