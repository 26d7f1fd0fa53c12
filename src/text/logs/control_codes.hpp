#pragma once

#include <string>
#include <string_view>

namespace tfidf {

/// A log line without its colour codes and other terminal escapes, in every spelling that the
/// `logs` tokenizer knows, and with a space for each of rsyslog's escapes, such as `#012`. A line
/// that has none is returned as it is. Any other is cut to 64 KiB, and lies padded in `copy`.
std::string_view without_control_codes(std::string_view line, std::string& copy);

}  // namespace tfidf
