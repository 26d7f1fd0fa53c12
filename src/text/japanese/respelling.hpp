#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text/japanese/mecab_files.hpp"

namespace tfidf {

/// Folded text, rewritten so that MeCab finds its dictionary entries, which it compares byte for
/// byte. Folding turns `生成ＡＩ` into `生成ai`. So where a user's entry differs from the text only
/// in width and case, the entry's spelling is put back. Punctuation gets its full width back too.
class RespelledText {
 public:
  /// `user_entries` may be null. The text should be short, and need not outlive the call.
  void assign(std::string_view folded, const EntryTrie* user_entries, bool ignores_case);

  std::string_view text() const { return text_; }

  /// Where the character at this byte of `text()`, or its end, lies in the folded text.
  std::size_t folded_offset(std::size_t offset) const { return offsets_[offset]; }

 private:
  std::string text_;
  std::vector<std::uint32_t> offsets_;
};

}  // namespace tfidf
