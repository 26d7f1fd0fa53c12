// Text to terms: what the rest of the program sees of this folder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "options/term_settings.hpp"

namespace tfidf {

/// Goes up whenever a release gives other terms for the same text and settings.
inline constexpr unsigned tokenizer_revision = 1;

class TermSink {
 public:
  /// The next terms of the document, in order. None is empty, 16 bytes can be read from the start
  /// of each, and they are valid only during the call.
  virtual void add(std::span<const std::string_view> terms) = 0;

 protected:
  ~TermSink() = default;
};

/// One thread's tokenizer and filters. Its memory does not grow with the number of documents.
class Analyzer {
 public:
  virtual ~Analyzer() = default;

  /// `text` is valid UTF-8 and padded. A long text reaches the sink in several calls.
  /// Throws `Error`, without a place, when a pattern or a run passes its limit.
  virtual void analyze(std::string_view text, TermSink& sink) = 0;

  /// The option, such as "--stop-words", of the latest step in the chain that has so far removed
  /// anything; empty if none has.
  virtual std::string_view removed_by() const = 0;
};

/// Settings compiled once: patterns, lists and dictionaries. Thread-safe.
class TermRules {
 public:
  /// Throws `UsageError` for a bad pattern, language or part of speech, and `Error` for a
  /// dictionary that cannot be used.
  explicit TermRules(const TermSettings& settings);
  ~TermRules();

  /// The analyzer must not outlive the rules. It refuses an unbroken run of text that folding makes
  /// longer than `longest_run`.
  std::unique_ptr<Analyzer> make_analyzer(std::size_t longest_run = SIZE_MAX) const;

  /// Tells MeCab dictionaries apart by content, wherever they lie; empty without MeCab.
  const std::string& dictionary_identity() const;

  /// What the compiled lists occupy.
  std::size_t memory() const;

 private:
  struct Compiled;
  std::unique_ptr<const Compiled> compiled_;
};

}  // namespace tfidf
