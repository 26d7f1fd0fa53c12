#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "text/analyzer.hpp"
#include "text/japanese/builtin_segmenter.hpp"
#include "text/japanese/kana_finder.hpp"
#include "text/term_buffer.hpp"
#include "text/tokenizers/edges.hpp"
#include "text/tokenizers/word_cutter.hpp"
#include "text/unicode/normalizer.hpp"

namespace tfidf {

/// Implements every choice of --tokenizer. A term is a run of word characters in the folded text.
///
/// The scan marks the ASCII word characters. Later steps edit those marks for other characters,
/// apostrophes, hashtags, mentions and log values, and then one loop turns the marked runs into
/// terms. The table's word class and the markup decide which tokenizer this is.
class RunTokenizer final : public Analyzer {
 public:
  /// `japanese` splits Han and kana into words. If it is null, ICU splits them.
  RunTokenizer(const CharTable& table, Markup markup, std::unique_ptr<SentenceCutter> japanese,
               std::size_t window = Normalizer::default_window, std::size_t longest_run = SIZE_MAX);

  /// Gives Japanese documents to `segmenter` in place of ICU. It must outlive the tokenizer.
  void use(const BuiltinSegmenter& segmenter) { builtin_ = &segmenter; }

  void analyze(std::string_view text, TermSink& sink) override;
  bool analyze_lines(std::string_view lines, TermSink& sink, LineEnds& ends) override;
  void assume_japanese(bool value) override { assumes_japanese_ = value; }
  std::string_view removed_by() const override;

 private:
  void split(std::string_view text, TermSink& sink);
  std::size_t last_safe_cut(std::size_t from) const;
  void split_held(std::size_t size, TermSink& sink);
  void mark_characters(Masks& masks);
  void mark_python_characters(Masks& masks);
  void read_runs(const Masks& masks, TermSink& sink);
  void emit(const TermRuns& runs, TermSink& sink);
  void emit(std::span<std::string_view> runs, TermSink& sink);
  bool is_for_builtin();
  void cut_with_builtin(std::string_view run);

  const CharTable& table_;
  Markup markup_;
  std::size_t longest_run_;
  Normalizer normalizer_;
  WordCutter icu_;
  std::unique_ptr<SentenceCutter> japanese_;
  const BuiltinSegmenter* builtin_ = nullptr;
  KanaFinder kana_;
  bool assumes_japanese_ = false;
  bool builtin_has_removed_ = false;
  LineEnds* line_ends_ = nullptr;  ///< set while each line is a document
  bool line_has_words_ = false;
  bool has_unspaced_ = false;
  bool sklearn_saw_word_ = false;
  EdgeFinder edge_finder_;
  std::array<std::string_view, EdgeFinder::most_blocks * ScanBlock::bytes> runs_;
  TermBuffer words_;
};

}  // namespace tfidf
