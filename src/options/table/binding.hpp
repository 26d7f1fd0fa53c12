// What tables of options are written with: `into<&Part::field>()` parses a value as the field's
// type.
#pragma once

#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "options/spelling.hpp"
#include "options/table/option.hpp"

namespace tfidf {

// Each of these throws `UsageError`, as `Binding::store` does.
void read_argument(std::string_view text, bool& value);
void read_argument(std::string_view text, char& value);
void read_argument(std::string_view text, unsigned& value);
void read_argument(std::string_view text, std::uint64_t& value);
void read_argument(std::string_view text, double& value);
void read_argument(std::string_view text, std::string& value);
void read_argument(std::string_view text, std::vector<std::string>& values);
void read_argument(std::string_view text, NgramRange& value);
void read_argument(std::string_view text, DfLimit& value);
void read_comma_list(std::string_view text, std::vector<std::string>& values);
void read_size(std::string_view text, std::optional<std::size_t>& value);
std::size_t read_choice(std::string_view text, std::span<const std::string_view> choices);

template <Enumeration Enum>
void read_argument(std::string_view text, Enum& value) {
  value = static_cast<Enum>(read_choice(text, value_names<Enum>));
}

template <class T>
void read_argument(std::string_view text, std::optional<T>& value) {
  T present{};
  read_argument(text, present);
  value = std::move(present);
}

template <class T>
inline constexpr std::span<const std::string_view> choices_of = value_names<T>;
template <class T>
inline constexpr std::span<const std::string_view> choices_of<std::optional<T>> = value_names<T>;

template <class Part, class T>
T& field_of(OptionValues& values, T Part::*field) {
  return values.get<Part>().*field;
}

template <auto field>
using FieldType = std::remove_reference_t<decltype(field_of(std::declval<OptionValues&>(), field))>;

template <auto field>
using FieldReader = void (*)(std::string_view, FieldType<field>&);

/// Stores the value in a field of `Options`, or of any struct that a command declares.
template <auto field, FieldReader<field> read = read_argument>
Binding into() {
  constexpr auto choices = choices_of<FieldType<field>>;
  return {[](OptionValues& values, std::string_view text) { read(text, field_of(values, field)); },
          {choices.begin(), choices.end()},
          std::is_same_v<FieldType<field>, std::vector<std::string>>};
}

/// Marks the value as a path to read, so that no two options both take stdin.
Binding input_file(Binding binding);

/// The value is a path to read, or to write. A command reaches that file by the option's name.
Binding input_path();
Binding output_file();

}  // namespace tfidf
