#pragma once

#include <cstddef>
#include <string_view>

#include "support/size.hpp"

namespace tfidf {

/// How much of a file is judged. It is fixed, so that no verdict depends on how fast bytes come.
inline constexpr std::size_t judged_bytes = 64 * kibibyte;

/// The first text of a file, decompressed and in UTF-8.
struct TextStart {
  std::string_view text;    ///< padded
  bool may_be_cut = false;  ///< whether its last record may be unfinished
};

}  // namespace tfidf
