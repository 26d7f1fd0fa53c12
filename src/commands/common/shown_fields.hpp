#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyses/common/shown_document.hpp"
#include "commands/common/arguments.hpp"
#include "input/reader.hpp"
#include "output/listings/listing.hpp"
#include "output/shown_column.hpp"

namespace tfidf {

/// The fields that --show adds as last columns, wherever a line stands for a document.
class ShownFields {
 public:
  explicit ShownFields(const Arguments& arguments);

  /// What to ask the reader for. They must be the first fields of the `Reading`.
  const std::vector<FieldRequest>& requests() const { return requests_; }

  /// Whether the documents' text is shown, and so has to be carried.
  bool has_text() const { return requests_.size() < columns_.size(); }

  const std::vector<ShownColumn>& columns() const { return columns_; }

  /// Appends a column for each field, named `prefix` and then the field's name.
  void add_columns(std::vector<ListingColumn>& columns, std::string_view prefix = "") const;

  /// Appends the document's value for each of those columns.
  void add_values(std::vector<ListingValue>& values, const ShownDocument& document) const;

 private:
  std::vector<ShownColumn> columns_;
  std::vector<FieldRequest> requests_;
};

}  // namespace tfidf
