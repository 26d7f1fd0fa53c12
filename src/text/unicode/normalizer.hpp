#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/storage/buffer.hpp"
#include "text/tokenizers/markup.hpp"
#include "text/tokenizers/masks.hpp"
#include "text/unicode/char_table.hpp"

namespace tfidf {

/// Folds text into its own buffer, one window at a time, and scans the result for the tokenizer.
///
/// The scan copies the text and lower-cases ASCII as it goes, which is all that most text needs.
/// Characters are decoded only at the bytes that the scan marks as `complex`. If folding changes
/// one of them, the copy is rewritten and scanned again.
class Normalizer {
 public:
  static constexpr std::size_t default_window = std::size_t{32} << 10;

  /// `special` lists the bytes that the scan marks in `ScanBlock::special`.
  explicit Normalizer(const CharTable& table, Markup markup = Markup::none,
                      std::string_view special = {}, std::size_t window = default_window);

  /// Whether each line of the text is a document. `&#10;` then becomes a space, not a line feed.
  void set_lines_are_documents(bool value) { lines_are_documents_ = value; }

  /// Folds about one window of `text`, starting at `from`, and appends it to the buffer. Returns
  /// where the next call should start. `text` must be padded and not empty. The result does not
  /// depend on where the windows end.
  const char* append(std::string_view text, const char* from);

  /// The text that has been appended and not yet dropped. Its ASCII letters may not be in lower
  /// case until it has been scanned.
  std::string_view held() const { return folded_.view(); }

  /// Scans the first `size` bytes of `held()`, and writes a NUL after the end of `held()`.
  Masks scan_held(std::size_t size);

  /// Whether the latest scan found a complex byte.
  bool complex() const { return complex_; }

  /// Changes one byte of `held()`.
  void overwrite(const char* at, char byte) { folded_[at - folded_.data()] = byte; }

  /// Removes the first `size` bytes of `held()`.
  void drop(std::size_t size);

  /// Drops everything, and gives back the memory that an unusually long term took.
  void clear() {
    if (folded_.size() > oversize) [[unlikely]]
      release();
    folded_.clear();
  }

  /// Folds the whole of `text`, replacing the buffer's contents. The result is padded.
  std::string_view fold(std::string_view text);

 private:
  static constexpr std::size_t oversize = std::size_t{1} << 20;

  const char* rewrite(const Masks& written);
  const char* fold_markup(const char* at);
  const char* fold_quote(const char* at);
  const char* fold_emoji(const char* at);
  const char* fold_character(const char* at);
  const char* fold_joined(const char* at);
  void replace(const char* from, const char* to, std::string_view replacement);
  void release();

  const CharTable& table_;
  Markup markup_;
  std::size_t window_;
  ScanFunction scan_ = scan_targets().front().scan;
  ScanRules rules_;
  /// The rules for scanning text that is already folded. With scikit-learn's accent stripping they
  /// do not lower case: it strips accents last, so the capitals that it makes of `™` stay capitals.
  ScanRules rescan_rules_;
  Buffer<char> folded_;
  Buffer<ScanBlock> blocks_;
  bool scanned_ = false;  ///< `blocks_` describes all of `folded_`
  bool complex_ = false;
  bool lines_are_documents_ = false;
  const char* markup_end_ = nullptr;  ///< where the latest markup in this text ended

  // These are used only within one call of `append`.
  std::string_view text_;
  const char* copied_ = nullptr;  ///< the text before this is in `folded_`
  std::string sequence_;
  std::string replacement_;
};

}  // namespace tfidf
