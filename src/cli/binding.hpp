// What the flag tables are written with: `into<&Part::field>` parses a value as the field's type.
#pragma once

#include <tuple>
#include <type_traits>

#include "cli/flags.hpp"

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
void read_argument(std::string_view text, Precision& value);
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
T& field_of(Arguments& arguments, T Part::*field) {
  Options& options = arguments.options;
  return std::get<Part&>(std::tie(arguments, arguments.output, options.input, options.terms,
                                  options.weights, options.resources)).*
         field;
}

template <auto field>
using FieldType = std::remove_reference_t<decltype(field_of(std::declval<Arguments&>(), field))>;

template <auto field, void (*read)(std::string_view, FieldType<field>&)>
void store_field(Arguments& arguments, std::string_view text) {
  read(text, field_of(arguments, field));
}

template <auto field, void (*read)(std::string_view, FieldType<field>&) = read_argument>
inline constexpr Binding into{store_field<field, read>, choices_of<FieldType<field>>,
                              std::is_same_v<FieldType<field>, std::vector<std::string>>};

inline constexpr Scope for_every_job{
    {Job::weigh, Job::fit, Job::merge, Job::transform, Job::vocab, Job::rare}};

}  // namespace tfidf
