#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tfidf {

/// The stop words of the language with this name, each followed by a space.
std::optional<std::string_view> built_in_stop_list(std::string_view name);

/// For messages: all the languages, with commas between them.
std::string stop_list_names();

}  // namespace tfidf
