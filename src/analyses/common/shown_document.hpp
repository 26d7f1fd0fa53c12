// Documents that a listing shows: how to read them, and how to keep them beyond their batch.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "output/listings/listing.hpp"
#include "pipeline/reading.hpp"
#include "support/storage/bytes.hpp"
#include "weights/row.hpp"

namespace tfidf {

/// Carries each document's text. Among several files, a document with no id is named FILE:LINE.
Reading reading_to_show(Origin origin, std::vector<FieldRequest> fields = {});

/// Its views point into the bytes that it was taken from. All text is valid UTF-8.
struct ShownDocument {
  std::uint64_t number = 0;
  std::optional<std::string_view> id;
  std::string_view text;
  PackedFields fields;

  /// Appends all that is shown of a row.
  static void put(Buffer<char>& out, const Row& row);
  static ShownDocument take(Unpacker& in);

  /// For a column of the kind `document`.
  ListingValue listed_id() const { return id ? ListingValue(*id) : ListingValue(number); }
};

}  // namespace tfidf
