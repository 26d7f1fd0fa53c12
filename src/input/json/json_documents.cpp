#include "input/json/json_documents.hpp"

#include <charconv>
#include <utility>

#include "support/text.hpp"

namespace tfidf {

JsonDocuments::JsonDocuments(const JsonPaths& paths, bool tweets, std::string usual_key,
                             ParserOutput& output)
    : paths_(paths),
      fields_(output.plan().fields),
      output_(output),
      loader_(output),
      values_(output),
      usual_key_(std::move(usual_key)),
      levels_(paths.arrays.size() + 1) {
  if (tweets) tweet_times_.emplace();
}

std::optional<std::string> JsonDocuments::add(std::string_view record, bool in_envelope) {
  output_.expect_fields();
  emitted_ = 0;
  for (bool loaded = loader_.load(record); loaded; loaded = loader_.load_exactly()) {
    lost_digits_ = false;
    walked_ = 0;
    walk_record(loader_.root(), in_envelope);
    if (!lost_digits_) return std::nullopt;
  }
  return loader_.cause();
}

void JsonDocuments::walk_record(Json root, bool in_envelope) {
  if (reads_tweets()) {
    each_tweet(root, [this](const Tweet& tweet) {
      tweet_ = &tweet;
      walk(0, &tweet.object);
      list_names(tweet.object, "", 0);
    });
    if (walked_ == 0) list_names(root, "", 0);
  } else if (in_envelope) {
    walk(1, &root);
    if (output_.wants_field_names()) list_names(root, paths_.arrays[0] + "[].", 1);
  } else if (root.is_object() || root.is_null()) {
    walk(0, &root);
    if (output_.wants_field_names()) list_names(root, "", 0);
  } else {
    output_.add_broken("the record is not a JSON object, so it has no fields");
  }
}

void JsonDocuments::walk(std::size_t level, const Json* value) {
  levels_[level] = value;
  if (level == paths_.arrays.size()) return add_document();
  // A missing array gives a blank document, and a lone value counts as an array of one.
  if (value == nullptr) return walk(level + 1, nullptr);
  const std::string& path = paths_.arrays[level];
  Json inner = *value;
  if (!path.empty() && !find_path(*value, path, inner)) return walk(level + 1, nullptr);
  simdjson::dom::array array;
  if (inner.get(array) != simdjson::SUCCESS) return walk(level + 1, &inner);
  for (const Json element : array) walk(level + 1, &element);
}

void JsonDocuments::add_document() {
  if (lost_digits_ || walked_++ < emitted_) return;
  values_.clear();
  const Field* unusable = nullptr;
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    Json value;
    if (!find_field(index, value)) continue;
    output_.saw_field(index);
    if (!keep(index, value)) unusable = &fields_[index];
  }
  std::string_view id;
  if (reads_tweets() && tweet_->id && !tweet_->id->is_object() && !tweet_->id->is_array()) {
    id = spell(*tweet_->id);
  }
  if (lost_digits_) return;
  ++emitted_;
  if (reads_tweets() && tweet_->is_retweet && output_.plan().options.skip_retweets) return;
  if (unusable == nullptr) return values_.emit(loader_.marked(), id);
  output_.add_broken(fmt::format(
      "\"{0}\" holds objects or arrays, not text; give {1} a path such as {0}.KEY or {0}[].KEY",
      printable(unusable->name.value_or(usual_key_)), unusable->option));
}

bool JsonDocuments::find_field(std::size_t index, Json& found) {
  const auto& [level, path] = paths_.leaves[index];
  const Json* from = levels_[level];
  if (from == nullptr) return false;
  const bool named = fields_[index].name.has_value();
  if (reads_tweets() && level == 0 && (!named || path == "text" || path == "full_text")) {
    found = tweet_->text;
    return true;
  }
  if (!named) return find_usual_text(*from, found);
  if (!path.empty() || level == 0) return find_path(*from, path, found);
  found = *from;
  return true;
}

bool JsonDocuments::find_usual_text(Json record, Json& found) {
  if (!usual_key_.empty() && find_path(record, usual_key_, found)) return true;
  simdjson::dom::object object;
  if (record.get(object) != simdjson::SUCCESS) return false;
  if (!usual_key_.empty()) {
    for (const auto [key, value] : object) {
      if (equal_ignoring_ascii_case(key, usual_key_)) return find_path(record, key, found);
    }
    return false;
  }
  for (const std::string_view name : usual_text_fields) {
    for (const auto [key, value] : object) {
      if (value.is_object() || !equal_ignoring_ascii_case(key, name)) continue;
      usual_key_ = key;
      return find_path(record, key, found);
    }
  }
  return false;
}

bool JsonDocuments::keep(std::size_t index, Json value) {
  if (std::string_view text; value.get(text) == simdjson::SUCCESS) {
    const bool is_time = reads_tweets() && paths_.leaves[index].path.ends_with("created_at");
    if (const auto time = is_time ? tweet_times_->to_iso(text) : std::nullopt) {
      values_.start(index);
      values_.append(index, *time);
    } else {
      values_.set(index, text);
    }
    return true;
  }
  if (value.is_object()) return false;
  values_.start(index);
  if (value.is_array()) return keep_array(index, value.get_array().value_unsafe());
  values_.append(index, spell(value));
  return true;
}

bool JsonDocuments::keep_array(std::size_t index, simdjson::dom::array array) {
  bool all_bytes = true;
  for (const Json element : array) {
    if (element.is_object() || element.is_array()) return false;
    std::uint64_t number = 0;
    all_bytes = all_bytes && element.get(number) == simdjson::SUCCESS && number <= 0xff;
  }
  // journald writes binary messages as arrays of bytes. That applies only to the text: a label of
  // [1, 2] is two numbers.
  if (all_bytes && fields_[index].role == Field::Role::text) {
    for (const Json element : array) {
      const auto byte = static_cast<char>(element.get_uint64().value_unsafe());
      values_.append(index, {&byte, 1});
    }
    if (replace_invalid(values_.built(index), ParserOutput::invalid_marker) != not_found) {
      loader_.mark();
      output_.damage(Damage::invalid_bytes,
                     "invalid UTF-8 in an array of bytes, to which --encoding does not apply");
    }
    return true;
  }
  for (const Json element : array) {
    if (element.is_null()) continue;
    if (!values_.built(index).empty()) values_.append(index, "\n");
    values_.append(index, spell(element));
  }
  return true;
}

std::string_view JsonDocuments::spell(Json scalar) {
  if (scalar.is_string()) return scalar.get_string().value_unsafe();
  if (scalar.is_null()) return "";
  if (scalar.is_bool()) return scalar.get_bool().value_unsafe() ? "true" : "false";
  if (loader_.may_lose_spelling(scalar)) {
    lost_digits_ = true;
    return "";
  }
  char* const begin = spelled_.data();
  char* const end = begin + spelled_.size();
  return {begin, scalar.is_int64() ? std::to_chars(begin, end, std::int64_t(scalar)).ptr
                                   : std::to_chars(begin, end, std::uint64_t(scalar)).ptr};
}

/// Collects field names for error messages. Outer names come first, so a full list drops the
/// deepest ones.
void JsonDocuments::list_names(Json value, const std::string& prefix, int depth) {
  constexpr int deepest = 3;
  simdjson::dom::object object;
  if (!output_.wants_field_names() || value.get(object) != simdjson::SUCCESS) return;
  for (const auto [key, child] : object) output_.found_field(prefix + std::string(key));
  if (depth == deepest) return;
  for (const auto [key, child] : object) {
    if (child.is_object()) list_names(child, prefix + std::string(key) + '.', depth + 1);
    if (Json first; child.at(0).get(first) == simdjson::SUCCESS) {
      list_names(first, prefix + std::string(key) + "[].", depth + 1);
    }
  }
}

}  // namespace tfidf
