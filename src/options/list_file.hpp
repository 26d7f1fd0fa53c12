// Lists of words as editors and spreadsheets save them: UTF-8, or UTF-16 with a byte-order mark,
// with any line ends, blank lines and repeats. They may be compressed with gzip or zstd.
#pragma once

#include <cstddef>
#include <string>

#include "options/word_list.hpp"

namespace tfidf {

enum class ListKind {
  terms,       ///< each line exactly as it stands
  stop_words,  ///< each line without its outer spaces
  vocabulary,  ///< the first cell of each line, with the escapes of `tsv` output undone
};

/// Adds a file's words to `list`. Throws `Error`, naming the file and the option, if it cannot be
/// read, is not valid text, or makes the list larger than `most_bytes`.
void read_list(const std::string& path, ListKind kind, std::size_t most_bytes, WordList& list);

}  // namespace tfidf
