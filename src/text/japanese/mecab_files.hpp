// Reads a dictionary's files directly, for the facts that MeCab's API does not provide.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tfidf {

/// A checksum of the contents of the files.
std::string checksum_of_files(const std::vector<std::string>& paths);

/// Whether a word's features, such as "名詞,固有名詞,地域,...", fall under a part of speech, such
/// as "名詞" or "名詞-固有名詞".
bool has_part_of_speech(std::string_view features, std::string_view part);

/// Throws `UsageError` unless each part of speech has a word in one of the compiled word lists.
void check_parts_of_speech(std::vector<std::string> parts, const std::vector<std::string>& paths);

}  // namespace tfidf
