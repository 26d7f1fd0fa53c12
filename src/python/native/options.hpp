// Keyword arguments, which are read by the same tables as the command's options.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "options/table/option.hpp"
#include "python/native/texts.hpp"

namespace tfidf::python {

/// An option's name, a text, and whether that is one word of a list rather than the option's value.
using Keywords = std::vector<std::tuple<std::string, std::string, bool>>;

/// `own` are options that come before the shared ones of the same name.
OptionValues read_keywords(const Keywords& keywords, const std::vector<Option>& own = {});

/// A tuple for each option of an analysis, or of the group "documents", "terms", "weights" or
/// "all": its name, its letter, whether it is a switch, and whether it may be repeated.
py::list describe_options(const std::string& analysis_or_group);

/// The arguments that a call used for options, where they are not the option's name.
using ArgumentNames = std::map<std::string, std::string, std::less<>>;

/// Spells the options in a message as Python's arguments: `--min-df 2` becomes `min_df=2`. Text in
/// double quotes is the user's, and stays as it is.
std::string with_argument_names(std::string_view message, const ArgumentNames& names = {});

}  // namespace tfidf::python
