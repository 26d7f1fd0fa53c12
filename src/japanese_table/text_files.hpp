// Reading and splitting the tools' input. Faults are thrown as `std::runtime_error`.
#pragma once

#include <string>
#include <string_view>

namespace tfidf::japanese {

/// Returns the file's contents in UTF-8.
std::string read_euc_jp_file(const std::string& path);

/// Returns the file's contents, decompressed.
std::string read_xz_file(const std::string& path);

/// Removes the text up to the next separator from `rest`, and the separator, and returns the text.
std::string_view take_until(char separator, std::string_view& rest);

std::u16string to_utf16(std::string_view text);
std::string to_utf8(std::u16string_view text);

/// NFKC_Casefold, which is how the tokenizer folds text before the segmenter sees it.
std::u16string folded(std::string_view text);

}  // namespace tfidf::japanese
