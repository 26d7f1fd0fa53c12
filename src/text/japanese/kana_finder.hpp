#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "text/japanese/builtin_segmenter.hpp"

namespace tfidf {

/// Tells whether the document that a tokenizer is reading holds kana. It looks only when asked, so
/// text without Han or kana costs it nothing.
class KanaFinder {
 public:
  /// `text` is one document, or else has one on each line.
  void start(std::string_view text, bool lines_are_documents) {
    rest_ = text;
    lines_are_documents_ = lines_are_documents;
    lines_to_skip_ = 0;
    answer_.reset();
  }

  void end_line() {
    ++lines_to_skip_;
    answer_.reset();
  }

  bool document_holds_kana() {
    if (!answer_) {
      for (; lines_to_skip_ > 0; --lines_to_skip_) rest_.remove_prefix(rest_.find('\n') + 1);
      answer_ = holds_kana(lines_are_documents_ ? rest_.substr(0, rest_.find('\n')) : rest_);
    }
    return *answer_;
  }

 private:
  std::string_view rest_;
  bool lines_are_documents_ = false;
  std::size_t lines_to_skip_ = 0;
  std::optional<bool> answer_;
};

}  // namespace tfidf
