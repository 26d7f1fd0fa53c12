#include "analyses/common/shown_fields.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace tfidf {

ShownFields::ShownFields(std::span<const std::string> names) {
  for (const std::string& name : names) {
    if (!is_utf8(name)) fail<UsageError>("--show must be valid UTF-8");
    if (name == "text") {
      columns_.push_back({name});
    } else {
      columns_.push_back({name, requests_.size()});
      requests_.push_back({.option = "--show", .name = name, .some_files_may_lack = true});
    }
  }
}

void ShownFields::add_columns(std::vector<ListingColumn>& columns, std::string_view prefix) const {
  for (const ShownColumn& shown : columns_) {
    const auto is_taken = [&](std::string_view name) {
      return std::ranges::find(columns, name, &ListingColumn::name) != columns.end();
    };
    columns.push_back({unused_name(std::string(prefix) + shown.name, is_taken),
                       shown.field ? ListingColumn::Kind::name : ListingColumn::Kind::text});
  }
}

void ShownFields::add_values(std::vector<ListingValue>& values,
                             const ShownDocument& document) const {
  for (const ShownColumn& shown : columns_) {
    const auto value = shown.value_in(document.text, document.fields);
    values.push_back(value ? ListingValue(*value) : ListingValue());
  }
}

}  // namespace tfidf
