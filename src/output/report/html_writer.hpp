#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <type_traits>

#include "output/cells/passage.hpp"
#include "output/io/sink.hpp"

namespace tfidf {

/// Writes HTML and SVG. Tags can come only from a string literal, and every value is escaped, so
/// users' text stays text wherever it is put.
class HtmlWriter {
  template <class Value>
  using Safe = std::conditional_t<std::is_arithmetic_v<Value>, Value, std::string>;

 public:
  /// With `is_japanese`, Han characters are set in their Japanese forms.
  HtmlWriter(Sink& sink, bool is_japanese) : sink_(sink), is_japanese_(is_japanese) {}

  /// Puts a value in the place of each `{}`. An attribute that takes one must be quoted.
  template <class... Values>
  void put(fmt::format_string<Safe<Values>...> tags, const Values&... values) {
    sink_.put(fmt::format(tags, safe(values)...));
  }

  /// Users' text with its marks, in its own direction and language.
  void put_passage(const Passage& passage);

  /// An element with our own style sheet or script.
  void put_asset(std::string_view element, std::string_view source);

 private:
  /// Spells out control characters and direction overrides too, except for line breaks and tabs.
  static std::string escaped(std::string_view text);

  template <class Value>
  static Safe<Value> safe(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value>) {
      return value;
    } else {
      return escaped(value);
    }
  }

  Sink& sink_;
  bool is_japanese_;
};

bool has_kana(std::string_view text);

}  // namespace tfidf
