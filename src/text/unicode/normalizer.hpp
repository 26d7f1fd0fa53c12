#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/storage/buffer.hpp"
#include "text/tokenizers/markup.hpp"
#include "text/tokenizers/masks.hpp"
#include "text/unicode/char_table.hpp"

namespace tfidf {

/// Folds text into a buffer of its own, a window at a time, and scans what it holds.
///
/// The scan copies and lower-cases as it goes, which is all that most text needs. Only at the bytes
/// it calls complex is the text read by character, and only if one of them changes is the copy
/// written and scanned a second time.
class Normalizer {
 public:
  static constexpr std::size_t default_window = std::size_t{32} << 10;

  /// `special` names the bytes that get the mask of that name.
  explicit Normalizer(const CharTable& table, Markup markup = Markup::none,
                      std::string_view special = {}, std::size_t window = default_window);

  /// Appends the folded form of about one window of `text`, which is padded and not empty, from
  /// `from` on. Returns where to go on. Where the windows end does not change the result.
  const char* append(std::string_view text, const char* from);

  /// What has been appended and not dropped. ASCII is in its final case only once it is scanned.
  std::string_view held() const { return folded_.view(); }

  /// Scans the first `size` bytes held. A NUL follows the last byte held.
  Masks scan_held(std::size_t size);

  /// Whether the latest scan found a complex byte.
  bool complex() const { return complex_; }

  /// Changes a byte held.
  void overwrite(const char* at, char byte) { folded_[at - folded_.data()] = byte; }

  void drop(std::size_t size);

  /// Drops everything, and gives back the memory that an unusually long term took.
  void clear() {
    if (folded_.size() > oversize) [[unlikely]]
      release();
    folded_.clear();
  }

  /// Replaces what is held by the whole of `text`, folded. The result is padded.
  std::string_view fold(std::string_view text);

 private:
  static constexpr std::size_t oversize = std::size_t{1} << 20;

  const char* rewrite(const Masks& written);
  const char* fold_markup(const char* at);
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
  Buffer<char> folded_;
  Buffer<ScanBlock> blocks_;
  bool scanned_ = false;  ///< `blocks_` describes all of `folded_`
  bool complex_ = false;

  // Within one call of `append`.
  std::string_view text_;
  const char* copied_ = nullptr;  ///< the text before this is in `folded_`
  std::string sequence_;
  std::string replacement_;
};

}  // namespace tfidf
