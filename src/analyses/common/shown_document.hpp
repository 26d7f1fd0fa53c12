#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "output/listings/listing.hpp"
#include "support/storage/bytes.hpp"
#include "weights/row.hpp"

namespace tfidf {

/// What a listing shows of a document, packed to outlast its batch. Its views point into those
/// bytes. All text is valid UTF-8.
struct ShownDocument {
  std::uint64_t number = 0;
  std::optional<std::string_view> id;
  std::string_view text;
  PackedFields fields;

  /// Appends all that is shown of a row.
  static void put(Buffer<char>& out, const Row& row);
  static ShownDocument take(Unpacker& in);
  static ShownDocument from(std::string_view bytes) {
    Unpacker in(bytes);
    return take(in);
  }

  /// For a column of the kind `document`.
  ListingValue listed_id() const { return id ? ListingValue(*id) : ListingValue(number); }
};

}  // namespace tfidf
