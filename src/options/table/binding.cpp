#include "options/table/binding.hpp"

#include <algorithm>

#include "options/table/suggest.hpp"
#include "support/error.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

template <class T>
void read_spelled(std::string_view text, T& value, std::string_view expected) {
  const std::optional<T> parsed = parse_value<T>(text);
  if (!parsed) fail<UsageError>("expected {}", expected);
  value = *parsed;
}

template <class T>
void read_whole_number(std::string_view text, T& value) {
  const bool digits = !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
  read_spelled(text, value, digits ? "a smaller number" : "a whole number that is not negative");
}

}  // namespace

void read_argument(std::string_view /*text*/, bool& value) {
  value = true;
}

void read_argument(std::string_view text, char& value) {
  if (text == "\\t" || text == "tab") text = "\t";
  if (text.size() != 1 || (text[0] & 0x80) != 0) fail<UsageError>("expected one ASCII character");
  value = text[0];
}

void read_argument(std::string_view text, unsigned& value) {
  read_whole_number(text, value);
}

void read_argument(std::string_view text, std::uint64_t& value) {
  read_whole_number(text, value);
}

void read_argument(std::string_view text, double& value) {
  read_spelled(text, value, "a number");
}

void read_argument(std::string_view text, std::string& value) {
  if (text.empty()) fail<UsageError>("expected a value that is not empty");
  value = text;
}

void read_argument(std::string_view text, std::vector<std::string>& values) {
  read_argument(text, values.emplace_back());
}

void read_argument(std::string_view text, NgramRange& value) {
  read_spelled(text, value, "a length such as 2, or a range such as 1-2");
}

void read_argument(std::string_view text, DfLimit& value) {
  read_spelled(text, value, "a count such as 5, or a share such as 0.5 or 50%");
}

void read_comma_list(std::string_view text, std::vector<std::string>& values) {
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    if (end == start) fail<UsageError>("expected a list such as a,b,c, with no empty item");
    values.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
}

void read_size(std::string_view text, std::optional<std::size_t>& value) {
  value = parse_size(text);
  if (!value) fail<UsageError>("expected a size such as 512M or 4G");
}

std::size_t read_choice(std::string_view text, std::span<const std::string_view> choices) {
  const auto found = std::find(choices.begin(), choices.end(), text);
  if (found != choices.end()) return found - choices.begin();
  const auto near = nearest(text, choices);
  fail<UsageError>("expected {}{}", list_alternatives(choices),
                   near ? fmt::format("; did you mean {}?", *near) : "");
}

Binding input_file(Binding binding) {
  binding.file = FileUse::read;
  return binding;
}

Binding input_path() {
  return input_file(output_file());
}

Binding output_file() {
  const auto check = [](OptionValues& /*values*/, std::string_view text) {
    std::string path;
    read_argument(text, path);
  };
  return {.store = check, .file = FileUse::written};
}

}  // namespace tfidf
