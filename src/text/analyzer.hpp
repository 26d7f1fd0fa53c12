// Turns text into terms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "options/term_settings.hpp"

namespace tfidf {

/// Terms that are parts of one text, in the form in which a tokenizer finds them.
struct TermRuns {
  const char* text;
  std::span<const std::uint16_t> edges;  ///< the offsets where each term begins and ends

  std::size_t size() const { return edges.size() / 2; }
  std::string_view operator[](std::size_t term) const {
    const std::size_t begin = edges[2 * term];
    return {text + begin, edges[2 * term + 1] - begin};
  }
};

class TermSink {
 public:
  /// Receives the next terms of the document, in order. No term is empty, and 16 bytes can be read
  /// from the start of each. The terms are valid only during the call.
  virtual void add(std::span<const std::string_view> terms) = 0;

  /// Receives terms as offsets into a text. By default it turns them into views and calls `add`; a
  /// sink that can use the offsets directly overrides it. `terms` is a reference, because copying a
  /// struct that was just written would stall the processor on every line.
  virtual void add_runs(const TermRuns& terms);

 protected:
  ~TermSink() = default;
};

/// Receives the end of each line from `Analyzer::analyze_lines`, where each line is a document.
class LineEnds {
 public:
  /// Called after the terms of each line. A line that `has_words` is not blank.
  virtual void end_line(bool has_words) = 0;

 protected:
  ~LineEnds() = default;
};

/// One thread's tokenizer and filters. Its memory does not grow with the number of documents.
class Analyzer {
 public:
  virtual ~Analyzer() = default;

  /// Sends the terms of `text` to the sink, in several calls if the text is long. `text` must be
  /// valid UTF-8 and padded. Throws `Error` when a pattern backtracks too much or an unbroken run
  /// of text is too long; the caller adds the file and line to the message.
  virtual void analyze(std::string_view text, TermSink& sink) = 0;

  /// Gives the same terms as `analyze` would for each line, at less cost for each. Every line must
  /// end with a line feed. Returns false, and does nothing, if these rules need one text at a time.
  virtual bool analyze_lines(std::string_view /*lines*/, TermSink& /*sink*/, LineEnds& /*ends*/) {
    return false;
  }

  /// While this is set, --segmenter builtin also takes a text that has no kana. That is for a
  /// query, or for a part of a document whose kana lie elsewhere.
  virtual void assume_japanese(bool /*value*/) {}

  /// Names the option, such as "--stop-words", of the last step in the chain that has removed
  /// anything so far. The result is empty if no step has.
  virtual std::string_view removed_by() const = 0;
};

class WordRules;

/// The term settings in compiled form: patterns, word lists and dictionaries. Thread-safe.
class TermRules {
 public:
  /// Throws `UsageError` for a bad pattern, language or part of speech, and `Error` for a
  /// dictionary that cannot be used.
  /// A small share of the memory `budget` goes to remembering stems.
  explicit TermRules(const TermSettings& settings, std::size_t budget = 0);
  ~TermRules();

  /// The analyzer must not outlive the rules. It refuses an unbroken run of text that folding makes
  /// longer than `longest_run`.
  std::unique_ptr<Analyzer> make_analyzer(std::size_t longest_run = SIZE_MAX) const;

  /// Makes an analyzer without the final steps that look at one word at a time, such as stemming.
  /// Those steps go into `left_over`, which must start empty. The caller applies them to the
  /// analyzer's terms, and need do so only once for each distinct word.
  std::unique_ptr<Analyzer> make_analyzer(std::size_t longest_run, WordRules& left_over) const;

  /// A checksum of the segmenter's dictionary, which does not depend on its path. It is empty for
  /// ICU.
  std::string dictionary_identity() const;

  /// The memory that the compiled word lists and remembered stems occupy, in bytes.
  std::size_t memory() const;

 private:
  struct Compiled;
  std::unique_ptr<const Compiled> compiled_;
};

}  // namespace tfidf
