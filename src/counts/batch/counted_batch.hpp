// A batch once it is counted: for each document, a list of (term id, count) and a payload.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

namespace tfidf {

/// A count in one byte. It is an enum because the compiler must assume that a store through a
/// character type changes any other variable, which slows the counting loop.
enum class SmallCount : std::uint8_t { large = 255 };

struct DocumentHead {
  std::uint32_t end;     ///< where its cells end; they start where the previous document's end
  std::uint32_t number;  ///< to be added to `BatchPlace::first_number`
};

/// A counter gives wide ids. The spool gives narrow ones back, if the batch has few enough terms.
using WideIds = std::span<const std::uint32_t>;
using NarrowIds = std::span<const std::uint16_t>;

/// A *cell* is one distinct term of one document.
struct CountedBatch {
  std::span<const DocumentHead> documents;
  std::variant<WideIds, NarrowIds> ids;         ///< the term of each cell
  std::span<const SmallCount> counts;           ///< the count of each cell
  std::span<const std::uint64_t> large_counts;  ///< one for each count that is `large`, in order
  std::span<const char> payloads;               ///< one for each document; see payload.hpp
  std::string_view file_name;                   ///< set only if documents are numbered by line
};

/// Where a batch stands in the whole input.
struct BatchPlace {
  std::uint64_t first_number = 0;
  std::uint64_t first_row = 0;
  std::uint64_t input_bytes = 0;
};

}  // namespace tfidf
