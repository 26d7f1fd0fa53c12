#include "input/json/json_documents.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "support/text.hpp"

namespace tfidf {

namespace {

bool is_bluesky_event(const Json* record) {
  return record != nullptr && find_as<std::string_view>(*record, "kind") &&
         find_as<std::string_view>(*record, "did").value_or("").starts_with("did:");
}

}  // namespace

JsonDocuments::JsonDocuments(const JsonPaths& paths, bool tweets, std::string usual_key,
                             ParserOutput& output)
    : paths_(paths),
      fields_(output.plan().fields),
      output_(output),
      loader_(output),
      values_(output),
      usual_key_(std::move(usual_key)),
      levels_(paths.arrays.size() + 1),
      outer_fields_(paths.arrays.size() * fields_.size()) {
  if (!tweets) return;
  tweet_times_.emplace();
  for (std::size_t index = 0; index < fields_.size(); ++index) {
    const JsonPaths::Leaf& leaf = paths.leaves[index];
    const std::string& path = leaf.level == 0 ? leaf.path : paths.arrays[0];
    if (path.starts_with(author_prefix)) tweet_query_.wants_authors = true;
    if (fields_[index].role == Field::Role::text && fields_[index].name) {
      tweet_query_.text_paths.push_back(path);
    }
  }
}

std::optional<std::string> JsonDocuments::add(std::string_view record, bool in_envelope) {
  output_.expect_fields();
  return loader_.load(record) ? add_loaded(in_envelope) : loader_.cause();
}

bool JsonDocuments::add_if_clean(std::string_view line) {
  if (!loader_.load_clean(line)) return false;
  output_.expect_fields();
  if (const auto cause = add_loaded(false)) output_.add_broken(*cause);
  return true;
}

std::optional<std::string> JsonDocuments::add_loaded(bool in_envelope) {
  emitted_ = 0;
  in_envelope_ = in_envelope;
  do {
    lost_digits_ = false;
    walked_ = 0;
    walk_record(loader_.root(), in_envelope);
    if (walked_ == 0 && reads_tweets()) output_.skip_record();
    if (!lost_digits_) return std::nullopt;
  } while (loader_.load_exactly());
  return loader_.cause();
}

void JsonDocuments::walk_record(Json root, bool in_envelope) {
  if (reads_tweets()) {
    each_tweet(root, tweet_query_, [this](const Tweet& tweet) {
      tweet_ = &tweet;
      walk(0, &tweet.object);
      if (!output_.wants_field_names()) return;
      list_names(tweet.object, "", 0);
      if (tweet.author) list_names(*tweet.author, std::string(author_prefix), 1);
    });
    if (walked_ == 0) list_names(root, "", 0);
  } else if (in_envelope) {
    levels_[0] = {nullptr, ++last_version_};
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
  levels_[level].value = value;
  if (level + 1 == levels_.size()) return add_document();
  levels_[level].version = ++last_version_;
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
    const Found found = read_field(index);
    if (found == Found::nothing) {
      // Most of Bluesky's events are not posts, so their lack of a text is worth no note.
      if (!fields_[index].name && is_bluesky_event(levels_[0].value)) values_.set(index, "");
      continue;
    }
    if (found == Found::unusable) unusable = &fields_[index];
    if (found != Found::unusable || fields_[index].name || !usual_key_.empty()) {
      output_.saw_field(index);
    }
  }
  std::string_view id;
  if (reads_tweets() && tweet_->id && !tweet_->id->is_object() && !tweet_->id->is_array()) {
    id = spell(*tweet_->id);
  }
  if (lost_digits_) return;
  ++emitted_;
  if (output_.plan().originals && reads_tweets() && tweet_->has_includes &&
      !std::exchange(has_noted_includes_, true)) {
    output_.add_diagnostic(Diagnostic::Kind::includes_hint,
                           "a page's tweets are written as they came, without the authors and the "
                           "whole retweets in its "
                           "\"includes\"; to keep those, pipe it through `twarc2 flatten` first");
  }
  if (output_.plan().copies_records()) {
    // A record with an array of documents cannot stand for one of them, so the element does.
    const Json* element =
        levels_.size() > (in_envelope_ ? 2U : 1U) ? levels_.back().value : nullptr;
    if (element == nullptr && reads_tweets() && tweet_->is_in_array) element = &tweet_->object;
    if (element != nullptr) output_.begin_record_as_line(simdjson::minify(*element));
    if (element == nullptr && emitted_ > 1) output_.begin_record_as_line("null");
  }
  if (reads_tweets() && tweet_->is_retweet && output_.plan().options.skip_retweets) return;
  if (unusable == nullptr) return values_.emit(loader_.marked(), id);
  values_.emit_broken(fmt::format(
      "\"{0}\" holds objects or arrays, not text; give {1} a path such as {0}.KEY or {0}[].KEY",
      printable(unusable->name.value_or(usual_key_.empty() ? unusable_key_ : usual_key_)),
      unusable->option));
}

JsonDocuments::Found JsonDocuments::read_field(std::size_t index) {
  const JsonPaths::Leaf& leaf = paths_.leaves[index];
  for (std::size_t level = leaf.level;; --level) {
    const bool is_innermost = level + 1 == levels_.size();
    const Found found = is_innermost ? read_at(index, level) : read_outer(index, level);
    if (found != Found::nothing || !leaf.has_alternatives || level == 0) return found;
  }
}

inline JsonDocuments::Found JsonDocuments::read_at(std::size_t index, std::size_t level) {
  Json value;
  if (!find_field(index, level, value)) return Found::nothing;
  if (value.is_null() && fields_[index].role == Field::Role::text) return Found::null_text;
  if (keep(index, value)) return Found::text;
  const Field& field = fields_[index];
  if (field.role != Field::Role::tested && field.option != "--show") return Found::unusable;
  // An object is tested and shown as its JSON.
  values_.start(index);
  values_.append(index, simdjson::minify(value));
  return Found::text;
}

JsonDocuments::Found JsonDocuments::read_outer(std::size_t index, std::size_t level) {
  OuterField& outer = outer_fields_[level * fields_.size() + index];
  std::string& text = outer.padded_text;
  if (outer.version != levels_[level].version) {
    outer.version = levels_[level].version;
    outer.found = read_at(index, level);
    text = outer.found == Found::text ? values_.get(index) : "";
    if (loader_.marked() && fields_[index].role != Field::Role::text) {
      std::ranges::replace(text, ParserOutput::invalid_marker, ' ');
    }
    text.append(padding, '\0');
  }
  if (outer.found != Found::text) return outer.found;
  const std::string_view value(text.data(), text.size() - padding);
  if (fields_[index].role == Field::Role::text) {
    values_.set(index, value);
  } else {
    values_.set_shared(index, value, outer.version);
  }
  return Found::text;
}

bool JsonDocuments::find_field(std::size_t index, std::size_t level, Json& found) {
  const JsonPaths::Leaf& leaf = paths_.leaves[index];
  const Json* from = levels_[level].value;
  if (from == nullptr) return false;
  if (leaf.has_alternatives) return find_alternative(fields_[index], *from, found);
  const bool named = fields_[index].name.has_value();
  if (reads_tweets() && level == 0)
    return tweet_->find(named ? std::string_view(leaf.path) : "text", found);
  if (!named) return find_usual_text(*from, found);
  if (!leaf.path.empty() || level == 0) return find_path(*from, leaf.path, found);
  found = *from;
  return true;
}

/// Finds the first alternative that has a single value.
bool JsonDocuments::find_alternative(const Field& field, Json from, Json& found) {
  return std::ranges::any_of(field.alternatives, [&](const std::string& name) {
    return find_path(from, name, found) && !found.is_null() && !found.is_object() &&
           !found.is_array();
  });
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
  if (find_path(record, bluesky_text, found)) {
    usual_key_ = bluesky_text;
    return true;
  }
  // A usual text key that holds an object is not adopted for the rest of the file. It is still
  // returned, so that the record is reported as broken and not as having no text.
  for (const auto [key, value] : object) {
    const std::string_view own = key;
    if (!is_usual_text_field(own)) continue;
    output_.found_unusable_text(unusable_key_ = own);
    found = value;
    return true;
  }
  return false;
}

bool JsonDocuments::has_tweet_escapes(const Field& field, std::string_view value) const {
  if (value.find('&') == not_found || (field.name && !names_tweet_text(*field.name))) return false;
  // --strip-html decodes the text itself, and would take a decoded "<" for the start of a tag.
  return field.role != Field::Role::text || !output_.plan().options.strip_html;
}

bool JsonDocuments::keep(std::size_t index, Json value) {
  if (std::string_view text; value.get(text) == simdjson::SUCCESS) {
    const bool is_time =
        reads_tweets() && fields_[index].name && fields_[index].name->ends_with("created_at");
    if (const auto time = is_time ? tweet_time_as_iso(text, *tweet_times_) : std::nullopt) {
      values_.start(index);
      values_.append(index, *time);
    } else if (reads_tweets() && has_tweet_escapes(fields_[index], text)) {
      unescape_tweet_text(text, unescaped_);
      values_.start(index);
      values_.append(index, unescaped_);
    } else {
      values_.set(index, text);
    }
    return true;
  }
  if (value.is_object()) return false;
  values_.start(index);
  if (value.is_array()) return keep_array(index, value.get_array().value_unsafe());
  values_.append(index, spell(value, fields_[index].numeric));
  return true;
}

bool JsonDocuments::keep_array(std::size_t index, simdjson::dom::array array) {
  bool all_bytes = true;
  for (const Json element : array) {
    if (element.is_array()) return false;
    if (element.is_object()) {
      return fields_[index].role == Field::Role::text && keep_styled_text(index, array);
    }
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

/// Joins a text that comes as an array of parts. Telegram mixes strings with styled parts such as
/// {"type":"bold","text":"noon"}, even inside a word, so those are joined directly. In chat APIs,
/// each part of the type "text" starts a new line, and parts without text are skipped.
bool JsonDocuments::keep_styled_text(std::size_t index, simdjson::dom::array array) {
  bool has_text = false;
  for (const Json part : array) {
    std::string_view text;
    if (part.get(text) != simdjson::SUCCESS) {
      const auto type = find_as<std::string_view>(part, "type");
      if (!type) return false;
      const auto inner = find_as<std::string_view>(part, "text");
      if (!inner) continue;
      if (has_text && type == "text") values_.append(index, "\n");
      text = *inner;
    }
    values_.append(index, text);
    has_text = true;
  }
  return has_text;
}

std::string_view JsonDocuments::spell(Json scalar, bool numeric) {
  if (scalar.is_string()) return scalar.get_string().value_unsafe();
  if (scalar.is_null()) return "";
  if (scalar.is_bool()) return scalar.get_bool().value_unsafe() ? "true" : "false";
  if (!numeric && loader_.may_lose_spelling(scalar)) {
    lost_digits_ = true;
    return "";
  }
  char* const begin = spelled_.data();
  char* const end = begin + spelled_.size();
  if (scalar.type() == simdjson::dom::element_type::DOUBLE) {
    return {begin, std::to_chars(begin, end, double(scalar)).ptr};
  }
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
