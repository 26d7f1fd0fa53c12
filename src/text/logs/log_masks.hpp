// Replaces the variable parts of a log line, such as times and addresses, with placeholders such as
// `<time>`, so that lines from the same print statement get the same terms.
#pragma once

#include <span>
#include <string_view>

#include "text/tokenizers/masks.hpp"
#include "text/unicode/char_table.hpp"
#include "text/unicode/normalizer.hpp"

namespace tfidf {

/// The bytes that the scan must mark as `special` for `mask_log_values`. Nearly every value
/// contains a digit. The rest are addresses and UUIDs, which are found by their punctuation.
inline constexpr std::string_view log_value_bytes = "0123456789:-'";

/// Shrinks each value to a one-byte run, and overwrites that byte with its `ValueKind`. It also
/// joins words at apostrophes. `masks` must describe the text that `normalizer` holds.
void mask_log_values(Masks& masks, Normalizer& normalizer, const CharTable& table);

/// Replaces the one-byte runs that `mask_log_values` left with `<time>`, `<ip>`, `<uuid>`, `<hex>`
/// and `<num>`, and so too the ids that have no digit. The runs lie in the text that starts at
/// `text`.
void name_log_values(std::span<std::string_view> runs, const char* text);

}  // namespace tfidf
