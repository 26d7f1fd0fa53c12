#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tfidf {

/// The words of a language's list, each followed by a space. "english" and "japanese" always name
/// their lists. Any other language gives way to a file of that name.
std::optional<std::string_view> built_in_stop_list(std::string_view name);

/// The list of one of those other languages, whatever files there are.
std::optional<std::string_view> further_stop_list(std::string_view name);

/// For messages: all the languages, with commas between them.
std::string stop_list_names();

}  // namespace tfidf
