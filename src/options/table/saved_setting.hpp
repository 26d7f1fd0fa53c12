// `saved<&Options::field, &Settings::field>(position)` binds an option that a model keeps.
// options/recipe_bytes.cpp describes the bytes.
#pragma once

#include <memory>
#include <tuple>
#include <type_traits>

#include "options/settings.hpp"
#include "options/table/binding.hpp"

namespace tfidf {

using StringList = std::vector<std::string>;
using SharedWords = std::shared_ptr<const WordList>;

// A setting's text is empty if the setting is not in use.
std::string encode_setting(const SharedWords& words);
std::string encode_setting(const StringList& list);
inline std::string encode_setting(const std::string& text) {
  return text;
}
inline std::string encode_setting(bool set) {
  return set ? "true" : "";
}

template <class T>
std::string encode_setting(const T& value) {
  if constexpr (std::is_integral_v<T>) {
    return std::to_string(value);
  } else {
    return spell(value);
  }
}

template <class T>
std::string encode_setting(const std::optional<T>& value) {
  return value ? encode_setting(*value) : "";
}

/// Throws the `Error` for a value that cannot be read. One of a few choices may be a newer one.
[[noreturn]] void refuse_setting(std::string_view name, std::string_view text, bool is_choice);

void decode_setting(std::string_view name, std::string_view text, SharedWords& words);
void decode_setting(std::string_view name, std::string_view text, StringList& list);
inline void decode_setting(std::string_view /*name*/, std::string_view text, std::string& value) {
  value = text;
}
inline void decode_setting(std::string_view /*name*/, std::string_view /*text*/, bool& set) {
  set = true;
}

template <class T>
void decode_setting(std::string_view name, std::string_view text, T& value) {
  const auto parsed = parse_value<T>(text);
  if (!parsed) refuse_setting(name, text, Enumeration<T>);
  value = *parsed;
}

template <class T>
void decode_setting(std::string_view name, std::string_view text, std::optional<T>& value) {
  decode_setting(name, text, value.emplace());
}

/// The first few items of an encoded list.
std::string show_list(std::string_view encoded);

template <class T>
std::string show_setting(const T& value) {
  const std::string text = encode_setting(value);
  if (text.empty()) return "not set";
  if (std::is_same_v<T, bool>) return "set";
  return std::is_same_v<T, StringList> || std::is_same_v<T, SharedWords> ? show_list(text) : text;
}

/// Changes a setting only if its option was given.
template <class Setting, class Value>
void override_with(Setting& setting, const std::optional<Value>& option) {
  if (option) setting = *option;
}
inline void override_with(StringList& setting, const StringList& option) {
  if (!option.empty()) setting = option;
}
inline void override_with(bool& setting, bool option) {
  setting = setting || option;
}

/// A field of a recipe, which may be const.
template <class AnyRecipe, class Part, class T>
auto& setting_of(AnyRecipe& recipe, T Part::*field) {
  using Reference = std::conditional_t<std::is_const_v<AnyRecipe>, const Part&, Part&>;
  return std::get<Reference>(
             std::tie(recipe.terms, recipe.formula, recipe.limits, recipe.cleaning)).*
         field;
}

template <class Part, class T>
const T& option_of(const Options& options, T Part::*field) {
  return std::get<const Part&>(std::tie(options.input, options.terms, options.weights)).*field;
}

/// For a list that `resolve` reads from files: the model keeps the words, and not their source.
template <auto setting>
Binding saved_list(int position, Binding binding) {
  binding.saved = {position, nullptr,
                   [](const Recipe& recipe) { return encode_setting(setting_of(recipe, setting)); },
                   [](Recipe& recipe, std::string_view name, std::string_view text) {
                     decode_setting(name, text, setting_of(recipe, setting));
                   },
                   [](const Recipe& recipe) { return show_setting(setting_of(recipe, setting)); }};
  return binding;
}

template <auto option, auto setting, FieldReader<option> read = read_argument>
Binding saved(int position) {
  Binding binding = saved_list<setting>(position, into<option, read>());
  binding.saved->apply = [](Recipe& recipe, const Options& options) {
    override_with(setting_of(recipe, setting), option_of(options, option));
  };
  return binding;
}

}  // namespace tfidf
