// The few English words that mean the same in any log.
#pragma once

#include <string_view>

namespace tfidf {

/// The name of a month or a weekday, whole or in three letters, with a capital.
bool is_date_word(std::string_view word);

/// A unit or a time zone, which belongs to the number before it.
bool is_unit(std::string_view word);

/// A severity or an outcome. Lines that differ in one are never of the same kind.
bool is_outcome(std::string_view word);

/// Whether the word ends like a participle, and so more likely names an event than a thing.
inline bool looks_like_verb(std::string_view word) {
  return word.ends_with("ed") || word.ends_with("ing") || word.ends_with("ED") ||
         word.ends_with("ING");
}

}  // namespace tfidf
