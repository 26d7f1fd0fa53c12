#pragma once

#include <optional>
#include <string_view>

namespace tfidf {

/// The words of the list "english" or "japanese", each followed by a space.
std::optional<std::string_view> built_in_stop_list(std::string_view name);

}  // namespace tfidf
