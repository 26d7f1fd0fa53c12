// A batch once it is counted: for each document, a list of (term id, count) and a payload.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "support/storage/bytes.hpp"

namespace tfidf {

/// A count in one byte. It is not a character type, which the compiler must assume aliases all.
enum class SmallCount : std::uint8_t { large = 255 };

struct DocumentHead {
  std::uint32_t end;     ///< of its cells, which start where the previous document's end
  std::uint32_t number;  ///< to be added to `BatchPlace::first_number`
};

/// What a document carries besides its counts.
struct Payload {
  std::optional<std::string_view> id;
  std::optional<std::string_view> label;
  std::optional<std::string_view> text;
};

inline void put_payload(Buffer<char>& out, const Payload& payload) {
  out.push_back(
      static_cast<char>((payload.id ? 1 : 0) | (payload.label ? 2 : 0) | (payload.text ? 4 : 0)));
  if (payload.id) put_string(out, *payload.id);
  if (payload.label) put_string(out, *payload.label);
  if (payload.text) put_string(out, *payload.text);
}

/// Fills the caller's own fields, since copying a `Payload` just built stalls the processor.
inline void take_payload(Unpacker& in, std::optional<std::string_view>& id,
                         std::optional<std::string_view>& label,
                         std::optional<std::string_view>& text) {
  const auto present = in.fixed<std::uint8_t>();
  id.reset();
  label.reset();
  text.reset();
  if ((present & 1) != 0) id = in.string();
  if ((present & 2) != 0) label = in.string();
  if ((present & 4) != 0) text = in.string();
}

struct CountedBatch {
  std::span<const DocumentHead> documents;
  std::span<const std::uint32_t> ids;           ///< one for each cell
  std::span<const SmallCount> counts;           ///< likewise
  std::span<const std::uint64_t> large_counts;  ///< one for each count that is `large`, in order
  std::span<const char> payloads;
};

/// Where a batch stands in the whole input.
struct BatchPlace {
  std::uint64_t first_number = 0;
  std::uint64_t first_row = 0;
  std::uint64_t input_bytes = 0;
  std::uint32_t file = 0;
};

}  // namespace tfidf
