// A recipe as bytes. Saved models depend on all of this, so it may only be added to.
//
//     recipe = { string(name) string(value) }
//     string = its length in bytes as an unsigned LEB128 number, then the bytes
//
// A name is an option's long flag without the dashes. A value is spelled as on the command line,
// with "true" for a switch; that of a list is a row of strings. Entries come in the order of
// `for_each_setting`, and one whose value is the default is left out. So equal recipes give equal
// bytes, and a new option disturbs no older reader until it is used; then that reader refuses it.
#include "options/recipe_bytes.hpp"

#include <type_traits>

#include "options/checks.hpp"
#include "options/spelling.hpp"
#include "support/error.hpp"
#include "support/storage/bytes.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

using StringList = std::vector<std::string>;
using SharedWords = std::shared_ptr<const WordList>;

/// Calls `visit` with each setting's name and its field in each of the recipes.
template <class Visit, class... Recipes>
void for_each_setting(const Visit& visit, Recipes&... recipes) {
  visit("terms", recipes.terms.terms...);
  visit("token-pattern", recipes.terms.token_pattern...);
  visit("char-ngrams", recipes.terms.char_ngrams...);
  visit("tokenizer", recipes.terms.tokenizer...);
  visit("segmenter", recipes.terms.segmenter...);
  visit("pos", recipes.terms.pos...);
  visit("mecab-dictionary", recipes.terms.mecab_dictionary...);
  visit("mecab-user-dictionary", recipes.terms.mecab_user_dictionary...);
  visit("keep-case", recipes.terms.keep_case...);
  visit("ignore-pattern", recipes.terms.ignore_patterns...);
  visit("keep-pattern", recipes.terms.keep_patterns...);
  visit("stop-words", recipes.terms.stop_words...);
  visit("stem", recipes.terms.stem...);
  visit("ngrams", recipes.terms.ngrams...);
  visit("tf", recipes.formula.tf...);
  visit("idf", recipes.formula.idf...);
  visit("idf-offset", recipes.formula.idf_offset...);
  visit("log-base", recipes.formula.log_base...);
  visit("norm", recipes.formula.norm...);
  visit("k1", recipes.formula.k1...);
  visit("b", recipes.formula.b...);
  visit("count-blank", recipes.formula.count_blank...);
  visit("min-df", recipes.limits.min_df...);
  visit("max-df", recipes.limits.max_df...);
  visit("max-features", recipes.limits.max_features...);
  visit("vocabulary", recipes.limits.vocabulary...);
}

[[noreturn]] void refuse_recipe(std::string_view cause) {
  fail("the model's options are damaged: {}", cause);
}

void put_counted(std::string& bytes, std::string_view text) {
  std::size_t length = text.size();
  for (; length >= 0x80; length >>= 7) bytes += static_cast<char>(length | 0x80);
  bytes += static_cast<char>(length);
  bytes += text;
}

std::string_view take_counted(std::string_view& bytes) try {
  Unpacker in(bytes);
  const std::string_view text = in.string();
  bytes = in.rest();
  return text;
} catch (const Malformed& damage) {
  refuse_recipe(damage.what());
}

template <class T>
constexpr bool is_optional_setting = false;
template <class T>
constexpr bool is_optional_setting<std::optional<T>> = true;

template <class List>
std::string encode_list(const List& list) {
  std::string bytes;
  for (std::size_t position = 0; position < list.size(); ++position) {
    put_counted(bytes, list[position]);
  }
  return bytes;
}

/// Empty for a setting that is not in use.
template <class T>
std::string encode_setting(const T& value) {
  if constexpr (is_optional_setting<T>) {
    return value ? encode_setting(*value) : "";
  } else if constexpr (std::is_same_v<T, SharedWords>) {
    return value ? encode_list(*value) : "";
  } else if constexpr (std::is_same_v<T, StringList>) {
    return encode_list(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return value;
  } else if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "";
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(value);
  } else {
    return spell(value);
  }
}

template <class T>
void decode_setting(std::string_view name, std::string_view text, T& value) {
  if constexpr (is_optional_setting<T>) {
    typename T::value_type present{};
    decode_setting(name, text, present);
    value = std::move(present);
  } else if constexpr (std::is_same_v<T, SharedWords>) {
    auto words = std::make_shared<WordList>();
    while (!text.empty()) words->add(take_counted(text));
    value = std::move(words);
  } else if constexpr (std::is_same_v<T, StringList>) {
    while (!text.empty()) value.emplace_back(take_counted(text));
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = text;
  } else if constexpr (std::is_same_v<T, bool>) {
    value = true;
  } else if (const auto parsed = parse_value<T>(text)) {
    value = *parsed;
  } else if constexpr (Enumeration<T>) {
    fail("the model uses --{} {}, which needs a newer tfidf", name, excerpt(text));
  } else {
    refuse_recipe(fmt::format("--{} has no valid value", name));
  }
}

template <class T>
std::string show_setting(const T& value) {
  std::string text = encode_setting(value);
  if (text.empty()) return "not set";
  if constexpr (std::is_same_v<T, bool>) {
    return "set";
  } else if constexpr (std::is_same_v<T, StringList> || std::is_same_v<T, SharedWords>) {
    std::string shown;
    std::string_view rest = text;
    for (int count = 0; count < 3 && !rest.empty(); ++count) {
      shown.append(count > 0 ? "," : "").append(take_counted(rest));
    }
    return rest.empty() ? shown : shown + ",...";
  } else {
    return text;
  }
}

}  // namespace

std::string encode(const Recipe& recipe) {
  std::string bytes;
  const Recipe defaults;
  const auto put = [&](std::string_view name, const auto& value, const auto& usual) {
    const std::string text = encode_setting(value);
    if (text == encode_setting(usual)) return;
    put_counted(bytes, name);
    put_counted(bytes, text);
  };
  for_each_setting(put, recipe, defaults);
  return bytes;
}

Recipe decode_recipe(std::string_view bytes) {
  Recipe recipe;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view wanted = take_counted(rest);
    const std::string_view text = take_counted(rest);
    bool known = false;
    const auto take = [&](std::string_view name, auto& value) {
      if (name != wanted) return;
      decode_setting(name, text, value);
      known = true;
    };
    for_each_setting(take, recipe);
    if (!known) fail("the model uses --{}, which needs a newer tfidf", excerpt(wanted));
  }
  try {
    normalise(recipe);
  } catch (const UsageError& error) {
    refuse_recipe(error.what());
  }
  // This one test catches repeats, disorder and every other second spelling.
  if (encode(recipe) != bytes) refuse_recipe("they are not in canonical form");
  return recipe;
}

std::optional<RecipeDifference> find_difference(const Recipe& first, const Recipe& second) {
  std::optional<RecipeDifference> found;
  const auto compare = [&](std::string_view name, const auto& one, const auto& other) {
    if (found || one == other || encode_setting(one) == encode_setting(other)) return;
    found = {name, show_setting(one), show_setting(other)};
  };
  for_each_setting(compare, first, second);
  return found;
}

}  // namespace tfidf
