#pragma once

#include <string_view>

#pragma GCC visibility push(default)
namespace tfidf {

/// The library's version, such as "0.1.0". The text lives as long as the program.
std::string_view version() noexcept;

}  // namespace tfidf
#pragma GCC visibility pop
