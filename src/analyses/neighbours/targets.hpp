// The second input of `similar` and `dedupe`, which --to names.
#pragma once

#include <optional>
#include <string>

#include "input/document_source.hpp"
#include "support/error.hpp"

namespace tfidf::neighbours {

/// The options for reading --to, given those for the documents. Its name or content decides its
/// format, unless `options` have one that neither could tell.
inline InputOptions with_own_format(InputOptions options, bool has_own_field) {
  const Format format = options.format.value_or(Format::json);
  const bool can_be_told = format == Format::json || format == Format::csv ||
                           format == Format::tsv || format == Format::parquet ||
                           (format == Format::twitter && options.fields.empty());
  if ((can_be_told || has_own_field) && !options.no_header) options.format.reset();
  return options;
}

/// Applies --to-field to the second source, and numbers its documents from 1.
inline void prepare_targets(DocumentSources& sources, const std::optional<std::string>& to_field) {
  if (sources.size() == 1) {
    if (to_field) fail<UsageError>("--to-field needs --to");
    return;
  }
  InputOptions& options = sources.back().options;
  options.first_id = 1;
  if (to_field) options.fields = {*to_field};
}

}  // namespace tfidf::neighbours
