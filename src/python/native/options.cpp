#include "python/native/options.hpp"

#include <algorithm>

#include "analyses/analysis.hpp"
#include "options/stop_lists.hpp"
#include "support/error.hpp"

namespace tfidf::python {
namespace {

std::vector<const Option*> options_among(const SharedOptions& shared,
                                         const std::vector<Option>& own) {
  std::vector<const Option*> options;
  options.reserve(own.size());
  for (const Option& option : own) options.push_back(&option);
  for (const auto group :
       {document_options, term_options, weight_options, limit_options, resource_options}) {
    for (const Option& option : group().options) {
      const bool is_replaced = std::ranges::count(own, option.name, &Option::name) > 0;
      if (shared.has(group(), option) && !is_replaced) options.push_back(&option);
    }
  }
  return options;
}

SharedOptions all_shared_options() {
  return {{document_options, term_options, weight_options, limit_options, resource_options}};
}

/// Takes a word as it is, where the command would read a file or split at commas. "stop-list" is
/// for scikit-learn's `stop_words`, among which the name of a language is a word like any other.
void add_word(Options& options, std::string_view option, const std::string& word) {
  if (option == "vocabulary") {
    options.weights.vocabulary_list.push_back(word);
  } else if (option == "stop-words" && built_in_stop_list(word)) {
    options.terms.stop_words.push_back(word);
  } else if (option == "stop-words" || option == "stop-list") {
    options.terms.stop_list.push_back(word);
  } else {
    options.terms.terms.push_back(word);
  }
}

}  // namespace

OptionValues read_keywords(const Keywords& keywords, const std::vector<Option>& own) {
  const std::vector<const Option*> options = options_among(all_shared_options(), own);
  OptionValues values;
  for (const auto& [name, text, is_word] : keywords) {
    if (is_word) {
      add_word(values.options, name, text);
      continue;
    }
    const auto option = std::ranges::find(options, name, &Option::name);
    if (option == options.end()) fail<UsageError>("there is no option --{}", name);
    values.set(**option, text);
  }
  return values;
}

py::list describe_options(const std::string& analysis_or_group) {
  const std::string& name = analysis_or_group;
  const Analysis* const analysis = find_analysis(name);
  SharedOptions shared = analysis != nullptr   ? analysis->shared
                         : name == "documents" ? SharedOptions{{document_options}}
                         : name == "terms"
                             ? SharedOptions{{term_options}, {"unescape", "strip-html"}}
                         : name == "weights" ? SharedOptions{{weight_options}}
                                             : all_shared_options();
  if (analysis != nullptr) shared.groups.push_back(resource_options);
  const std::vector<Option> none;
  py::list list;
  for (const Option* option : options_among(shared, analysis != nullptr ? analysis->own : none)) {
    list.append(py::make_tuple(option->name,
                               std::string(option->letter != 0 ? 1 : 0, option->letter),
                               option->value.empty(), option->binding.repeatable));
  }
  return list;
}

std::string with_argument_names(std::string_view message, const ArgumentNames& names) {
  constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyz0123456789-";
  std::string text;
  for (bool is_quoted = false; !message.empty();) {
    const bool starts_word = text.empty() || text.back() == ' ' || text.back() == '(';
    if (!is_quoted && starts_word && message.starts_with("-t ")) {
      const std::string_view name =
          message.substr(3, message.find_first_not_of(name_letters, 3) - 3);
      text.append("tokenizer=\"").append(name).push_back('"');
      message.remove_prefix(3 + name.size());
      continue;
    }
    if (is_quoted || !starts_word || !message.starts_with("--")) {
      is_quoted = is_quoted != (message.front() == '"');
      text += message.front();
      message.remove_prefix(1);
      continue;
    }
    const std::string_view flag = message.substr(0, message.find_first_not_of(name_letters));
    message.remove_prefix(flag.size());
    std::string name(flag.substr(2));
    if (const auto used = names.find(name); used != names.end()) name = used->second;
    std::ranges::replace(name, '-', '_');
    text += name == "threads" && !names.contains(name) ? "n_jobs" : name;
    if (message.starts_with(' ') && message.find_first_of("0123456789\"'", 1) == 1) {
      text += '=';
      message.remove_prefix(1);
    }
  }
  return text;
}

}  // namespace tfidf::python
