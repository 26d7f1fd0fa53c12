#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tfidf {

/// One line of what `tfidf rare` prints. The text is valid UTF-8.
struct RareDocument {
  std::string_view id;
  double score;
  std::uint64_t repeats;  ///< the documents with this set of terms, itself included
  std::string_view text;
  std::optional<std::uint64_t> number;  ///< set if the id is just the document's number
};

}  // namespace tfidf
