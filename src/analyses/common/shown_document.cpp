#include "analyses/common/shown_document.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace tfidf {

void ShownDocument::put(Buffer<char>& out, const Row& row) {
  put_varint(out, row.number);
  if (row.id || row.file_name.empty()) {
    put_string(out, row.id.value_or(""));
  } else {
    put_string(out, fmt::format("{}:{}", printable(row.file_name), row.number));
  }
  put_string(out, row.text);
  put_string(out, row.fields.bytes());
}

ShownDocument ShownDocument::take(Unpacker& in) {
  ShownDocument document;
  document.number = in.varint();
  if (const std::string_view id = in.string(); !id.empty()) document.id = id;
  document.text = in.string();
  document.fields = PackedFields(in.string());
  return document;
}

}  // namespace tfidf
