// Replaces what varies between lines from one print statement by the name of its kind.
#pragma once

#include <span>
#include <string_view>

#include "text/tokenizers/masks.hpp"
#include "text/unicode/char_table.hpp"
#include "text/unicode/normalizer.hpp"

namespace tfidf {

/// The special bytes for `mask_log_values`. Nearly every value holds a digit; the others are
/// addresses and UUIDs, found by their punctuation.
inline constexpr std::string_view log_value_bytes = "0123456789:-'";

/// Leaves of each value a run of one control byte that tells its kind, and marks apostrophes.
/// `masks` describes the text that `normalizer` holds.
void mask_log_values(Masks& masks, Normalizer& normalizer, const CharTable& table);

/// Turns those runs into `<time>`, `<ip>`, `<uuid>`, `<hex>` and `<num>`.
void name_log_values(std::span<std::string_view> runs);

}  // namespace tfidf
