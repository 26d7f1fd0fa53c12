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

/// The type of an exception, by the way that nearly all languages name them.
inline bool is_exception_type(std::string_view word) {
  return word.ends_with("Exception") || word.ends_with("Error");
}

/// A code such as `ENOSPC`, `SIGKILL` or `ERR_HTTP2_STREAM_CANCEL`.
bool is_error_code(std::string_view word);

}  // namespace tfidf
