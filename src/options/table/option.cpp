#include "options/table/option.hpp"

#include "support/error.hpp"

#include <algorithm>

namespace tfidf {

std::string Option::synopsis() const {
  std::string text = letter != 0 ? std::string{'-', letter, ',', ' '} : "";
  text.append("--").append(name);
  if (!value.empty()) text.append(" ").append(value);
  return text;
}

void OptionValues::set(const Option& option, const std::string& text) {
  try {
    option.binding.store(*this, text);
  } catch (const UsageError& error) {
    fail<UsageError>("--{} \"{}\": {}", option.name, text, error.what());
  }
  if (!option.binding.repeatable) {
    std::erase_if(given, [&](const GivenOption& old) { return old.option == &option; });
  }
  given.push_back({&option, text});
}

std::optional<std::string> OptionValues::text_of(std::string_view name) const {
  std::optional<std::string> text;
  for (const GivenOption& one : given) {
    if (one.option->name == name) text = one.text;
  }
  return text;
}

bool SharedOptions::has(const OptionGroup& group, const Option& option) const {
  return std::ranges::any_of(groups, [&](auto chosen) { return &chosen() == &group; }) ||
         std::ranges::find(names, option.name) != names.end();
}

Option reworded(const OptionGroup& group, std::string_view name, std::string_view summary) {
  const auto found = std::ranges::find(group.options, name, &Option::name);
  if (found == group.options.end()) fail("internal error: there is no shared option --{}", name);
  return {found->name, found->letter, found->value, found->binding, summary};
}

}  // namespace tfidf
