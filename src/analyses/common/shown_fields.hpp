#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyses/common/shown_document.hpp"
#include "output/listings/listing.hpp"
#include "output/shown_column.hpp"
#include "pipeline/reading.hpp"

namespace tfidf {

/// The fields that --show adds as last columns, wherever a line stands for a document.
class ShownFields {
 public:
  ShownFields() = default;
  explicit ShownFields(std::span<const std::string> names);

  /// Reads the fields, and each document's text. Among several files, a document with no id is
  /// named FILE:LINE.
  Reading reading_by_line(const DocumentSource& source) const {
    return {{source}, requests_, {.text = true}, names_file_and_line(source)};
  }

  /// What to ask the reader for. They must be the first fields of the `Reading`.
  const std::vector<FieldRequest>& requests() const { return requests_; }

  /// Whether the documents' text is shown, and so has to be carried.
  bool has_text() const { return requests_.size() < columns_.size(); }

  const std::vector<ShownColumn>& columns() const { return columns_; }

  /// Appends a column for each field, named `prefix` and then the field's name.
  void add_columns(std::vector<ListingColumn>& columns, std::string_view prefix = "") const;

  /// A listing with these columns, and then those of the fields.
  Listing listing(std::vector<ListingColumn> columns) const {
    add_columns(columns);
    return {std::move(columns)};
  }

  /// Appends the document's value for each field.
  void add_values(std::vector<ListingValue>& values, const ShownDocument& document) const;

  /// A row of such a listing, which lies in `values`.
  ListingRow row(std::vector<ListingValue>& values, std::initializer_list<ListingValue> own,
                 const ShownDocument& document) const {
    values = own;
    add_values(values, document);
    return values;
  }

 private:
  std::vector<ShownColumn> columns_;
  std::vector<FieldRequest> requests_;
};

}  // namespace tfidf
