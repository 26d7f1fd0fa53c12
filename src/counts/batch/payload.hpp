// A payload is what a document carries besides its counts, packed into bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "support/storage/bytes.hpp"

namespace tfidf {

/// The values of a record's fields, in the order in which they were requested.
class PackedFields {
 public:
  PackedFields() = default;
  explicit PackedFields(std::string_view bytes) : bytes_(bytes) {}

  static void put(Buffer<char>& out, std::span<const std::optional<std::string_view>> values) {
    put_varint(out, values.size());
    for (const auto& value : values) {
      put_varint(out, value ? value->size() + 1 : 0);
      if (value) out.append(*value);
    }
  }

  static PackedFields take(Unpacker& in) {
    const std::uint64_t count = in.varint();
    const std::string_view start = in.rest();
    for (std::uint64_t index = 0; index < count; ++index) take_value(in);
    return PackedFields(start.substr(0, start.size() - in.rest().size()));
  }

  /// Nothing if the record lacks that field.
  std::optional<std::string_view> operator[](std::size_t index) const {
    Unpacker in(bytes_);
    for (; index > 0 && !in.done(); --index) take_value(in);
    return in.done() ? std::nullopt : take_value(in);
  }

  std::string_view bytes() const { return bytes_; }

 private:
  static std::optional<std::string_view> take_value(Unpacker& in) {
    const std::uint64_t size_and_one = in.varint();
    return size_and_one == 0 ? std::nullopt : std::optional(in.take(size_and_one - 1));
  }

  std::string_view bytes_;
};

/// A payload as it is written.
struct Payload {
  enum Part : std::uint8_t { has_id = 1, has_text = 2, has_fields = 4, is_blank = 8 };

  std::optional<std::string_view> id;
  std::string_view text;
  std::span<const std::optional<std::string_view>> fields;

  /// The bytes of its strings.
  std::size_t size() const {
    std::size_t bytes = (id ? id->size() : 0) + text.size();
    for (const auto& field : fields) bytes += field ? field->size() : 0;
    return bytes;
  }

  [[gnu::always_inline]] void put(Buffer<char>& out, bool blank) const {
    out.push_back(static_cast<char>((id ? has_id : 0) | (text.empty() ? 0 : has_text) |
                                    (fields.empty() ? 0 : has_fields) | (blank ? is_blank : 0)));
    if (id) put_string(out, *id);
    if (!text.empty()) put_string(out, text);
    if (!fields.empty()) PackedFields::put(out, fields);
  }
};

/// A payload as it is read. Its views point into the batch.
struct UnpackedPayload {
  std::optional<std::string_view> id;  ///< from --id, a path or a group
  std::string_view text;               ///< empty unless the text was carried
  PackedFields fields;
  bool blank = false;

  /// Reads the next payload into this object. Returning a new object would be slower, because
  /// copying one that was just built stalls the processor.
  void take(Unpacker& in) {
    const auto parts = in.fixed<std::uint8_t>();
    id.reset();
    if ((parts & Payload::has_id) != 0) id = in.string();
    text = (parts & Payload::has_text) != 0 ? in.string() : std::string_view();
    fields = (parts & Payload::has_fields) != 0 ? PackedFields::take(in) : PackedFields();
    blank = (parts & Payload::is_blank) != 0;
  }
};

}  // namespace tfidf
