// Option values as text, the same on the command line, in messages and in a model.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "tfidf/options.hpp"

namespace tfidf {

/// The names of an enumeration's values, in their order.
template <class Enum>
inline constexpr std::array<std::string_view, 0> value_names{};

template <class... Names>
constexpr std::array<std::string_view, sizeof...(Names)> name_list(Names... names) {
  return {names...};
}

template <>
inline constexpr auto value_names<Format> = name_list("lines", "json", "csv", "tsv", "twitter",
                                                      "files", "log", "parquet");
template <>
inline constexpr auto value_names<Tokenizer> = name_list("words", "sklearn", "tweets", "logs",
                                                         "whitespace");
template <>
inline constexpr auto value_names<Segmenter> = name_list("icu", "mecab", "builtin");
template <>
inline constexpr auto value_names<Preset> = name_list("textbook", "sklearn", "gensim", "spark",
                                                      "bm25");
template <>
inline constexpr auto value_names<Tf> = name_list("relative", "count", "log", "binary", "augmented",
                                                  "bm25");
template <>
inline constexpr auto value_names<Idf> = name_list("plain", "smooth", "probabilistic", "bm25",
                                                   "none");
template <>
inline constexpr auto value_names<LogBase> = name_list("10", "2", "e");
template <>
inline constexpr auto value_names<Norm> = name_list("none", "l1", "l2");

template <class T>
concept Enumeration = std::is_enum_v<T>;

template <Enumeration Enum>
std::string spell(Enum value) {
  return std::string(value_names<Enum>.at(static_cast<std::size_t>(value)));
}

/// The fewest digits that read back as the same number.
std::string spell(double value);
std::string spell(NgramRange range);

/// A share always has a point or an exponent, and a count never.
std::string spell(const DfLimit& limit);

/// Nothing unless the whole text spells a `T`. Ranges are checked later, by `resolve`.
template <class T>
std::optional<T> parse_value(std::string_view text) {
  if constexpr (Enumeration<T>) {
    const auto found = std::find(value_names<T>.begin(), value_names<T>.end(), text);
    if (found == value_names<T>.end()) return std::nullopt;
    return static_cast<T>(found - value_names<T>.begin());
  } else {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    T number{};
    const char* const end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, number);
    if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
    return number;
  }
}

/// "1-2", or "2" for "2-2".
template <>
std::optional<NgramRange> parse_value<NgramRange>(std::string_view text);

/// "5" is a count; "0.5", "1.0" and "50%" are shares.
template <>
std::optional<DfLimit> parse_value<DfLimit>(std::string_view text);

}  // namespace tfidf
