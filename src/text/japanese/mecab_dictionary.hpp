#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "options/term_settings.hpp"
#include "text/tokenizers/word_cutter.hpp"
#include "text/unicode/char_table.hpp"

struct mecab_model_t;

namespace tfidf {

class EntryTrie;

/// MeCab with its dictionaries loaded. Thread-safe.
class MecabDictionary {
 public:
  /// Throws `Error` for a dictionary that cannot be used, and `UsageError` for a part of speech
  /// that it does not have.
  explicit MecabDictionary(const TermSettings& settings);

  const std::string& identity() const { return identity_; }

  /// Makes a cutter that gives each word's base form, folded by `table`. The cutter must not
  /// outlive the dictionary or the table.
  std::unique_ptr<SentenceCutter> make_cutter(const CharTable& table) const;

 private:
  class Cutter;

  std::shared_ptr<mecab_model_t> model_;
  std::shared_ptr<const EntryTrie> user_entries_;  ///< null without a user dictionary
  std::vector<std::string> parts_of_speech_;
  std::optional<std::size_t> base_form_field_;
  std::string identity_;
};

}  // namespace tfidf
