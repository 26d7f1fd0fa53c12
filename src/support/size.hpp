#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tfidf {

inline constexpr std::size_t kibibyte = std::size_t{1} << 10;
inline constexpr std::size_t mebibyte = std::size_t{1} << 20;
inline constexpr std::size_t gibibyte = std::size_t{1} << 30;

/// Reads "512M", "1.5g", "2GiB" or a number of bytes. Units are binary.
std::optional<std::size_t> parse_size(std::string_view text);

/// Formats a size for messages, such as "64 MiB" or "1.5 GiB".
std::string format_size(std::uint64_t bytes);

}  // namespace tfidf
