#include "text/tokenizers/run_tokenizer.hpp"

#include <algorithm>
#include <utility>

#include "support/error.hpp"
#include "support/size.hpp"
#include "text/logs/log_masks.hpp"
#include "text/tokenizers/punctuation.hpp"
#include "text/unicode/emoji.hpp"
#include "text/unicode/hebrew.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

std::string_view special_bytes(WordClass word_class, Markup markup) {
  if (markup == Markup::logs) return log_value_bytes;
  if (markup == Markup::tweets) return "'#@$.";
  return word_class == WordClass::words ? "'" : "";
}

bool follows_word(const Masks& masks, const char* at) {
  return at > masks.begin() && masks.test(&ScanBlock::word, at - 1) &&
         !masks.test(&ScanBlock::cut, at);
}

/// Skips Han and kana, so that a run of them is marked at once.
const char* end_of_japanese(const char* at, const char* end, const CharTable& table) {
  for (const char* next = at; at < end; at = next) {
    const CharInfo info = table[utf8::next(next)];
    if (!info.is(CharInfo::japanese) || info.is(CharInfo::emoji)) break;
  }
  return at;
}

}  // namespace

RunTokenizer::RunTokenizer(const CharTable& table, Markup markup,
                           std::unique_ptr<SentenceCutter> japanese, std::size_t window,
                           std::size_t longest_run)
    : table_(table),
      markup_(markup),
      longest_run_(longest_run),
      normalizer_(table, markup, special_bytes(table.word_class(), markup), window),
      japanese_(std::move(japanese)) {}

void RunTokenizer::analyze(std::string_view text, TermSink& sink) {
  line_ends_ = nullptr;
  normalizer_.set_lines_are_documents(false);
  split(text, sink);
}

// No rule looks across a line feed, and folding neither adds nor removes one. Only MeCab, which
// reads whole sentences, could find other terms in lines that are taken together.
bool RunTokenizer::analyze_lines(std::string_view lines, TermSink& sink, LineEnds& ends) {
  if (japanese_) return false;
  line_ends_ = &ends;
  line_has_words_ = false;
  normalizer_.set_lines_are_documents(true);
  split(lines, sink);
  return true;
}

void RunTokenizer::split(std::string_view text, TermSink& sink) {
  if (text.empty()) return;
  kana_.start(text, line_ends_ != nullptr);
  normalizer_.clear();
  const char* at = normalizer_.append(text, text.data());
  for (std::size_t searched = 0; at != text.data() + text.size();
       at = normalizer_.append(text, at)) {
    if (const std::size_t cut = last_safe_cut(searched); cut != 0) {
      split_held(cut, sink);
      normalizer_.drop(cut);
    }
    searched = normalizer_.held().size();
    if (searched > longest_run_) {
      fail("a run of text with no separator is over {} once it is folded; raise --memory",
           format_size(longest_run_));
    }
  }
  split_held(normalizer_.held().size(), sink);
  normalizer_.clear();
}

std::string_view RunTokenizer::removed_by() const {
  // This is asked only when no terms are left, so any word that sklearn saw was too short.
  if (sklearn_saw_word_) return "the sklearn tokenizer, which needs two characters for a term,";
  if (builtin_has_removed_) return builtin_->filter_name();
  return japanese_ && japanese_->has_removed() ? "--pos" : "";
}

/// Returns the last offset in the normalizer's text, at or after `from`, where the text can be
/// split without changing its terms. Returns 0 if there is none.
std::size_t RunTokenizer::last_safe_cut(std::size_t from) const {
  const std::string_view held = normalizer_.held();
  for (std::size_t cut = held.size(); cut-- > std::max<std::size_t>(from, 1);) {
    if (utf8::is_continuation(held[cut])) continue;
    const char32_t code = utf8::peek(&held[cut]);
    if (table_[code].is(CharInfo::word) || code == '\'' || code == hebrew::gershayim) continue;
    // Do not split a date or address. It may contain ASCII spaces and punctuation, but never a line
    // break.
    if (markup_ == Markup::logs && code < 0x80 && code != '\n' && utf8::is_ascii(held[cut - 1])) {
      continue;
    }
    // Nor a link or handle, which ends at white space.
    const bool may_be_in_link = code > ' ' && code < 0x80 && utf8::is_ascii(held[cut - 1]);
    if (markup_ == Markup::words_without_links && may_be_in_link) continue;
    if (markup_ == Markup::tweets && (may_be_in_link || may_continue_in_tweet(code, table_))) {
      continue;
    }
    return cut;
  }
  return 0;
}

void RunTokenizer::split_held(std::size_t size, TermSink& sink) {
  Masks masks = normalizer_.scan_held(size);
  if (table_.word_class() == WordClass::python) {
    if (normalizer_.complex()) mark_python_characters(masks);
    if (!sklearn_saw_word_)
      sklearn_saw_word_ = masks.find(&ScanBlock::word, masks.begin()) != masks.end();
    masks.clear_lone_word_bytes();
  } else {
    has_unspaced_ = false;
    if (normalizer_.complex()) mark_characters(masks);
    if (japanese_) japanese_->start(utf8::between(masks.begin(), masks.end()));
    if (markup_ == Markup::logs) {
      mask_log_values(masks, normalizer_, table_);
    } else if (table_.word_class() == WordClass::words) {
      mark_punctuation(masks, table_, markup_);
    }
  }
  read_runs(masks, sink);
}

/// Marks the word characters outside ASCII, and cuts around emoji and unspaced scripts.
void RunTokenizer::mark_characters(Masks& masks) {
  const bool tweets = markup_ == Markup::tweets;
  for (const char* at = masks.find(&ScanBlock::complex, masks.begin()); at < masks.end();
       at = masks.find(&ScanBlock::complex, at)) {
    if (utf8::is_ascii(*at)) {
      ++at;
      continue;
    }
    unsigned script = 0;
    do {
      const char* start = at;
      const char32_t code = utf8::next(at);
      const CharInfo info = table_[code];
      if (tweets && info.is(CharInfo::emoji)) {
        at = emoji_end(start, masks.end(), table_);
        masks.isolate(start, at);
        script = 0;
      } else if (tweets && code == keycap && start > masks.begin() && is_key(start[-1])) {
        masks.isolate(start - 1, at);
      } else if (!info.is(CharInfo::word)) {
        script = 0;
        if (code == hebrew::gershayim && table_.word_class() == WordClass::words &&
            hebrew::is_inside_word(utf8::between(masks.begin(), masks.end()), start)) {
          masks.set(&ScanBlock::word, start, at);
        }
      } else if (info.is(CharInfo::mark) && !follows_word(masks, start)) {
        script = 0;  // NFKC turns a spacing accent into a space and a mark
      } else {
        if (info.is(CharInfo::japanese)) at = end_of_japanese(at, masks.end(), table_);
        masks.set(&ScanBlock::word, start, at);
        const unsigned own = info.bits & CharInfo::unspaced;
        if (own != script && (own != 0 || !info.is(CharInfo::mark))) {
          masks.set(&ScanBlock::cut, start);
          script = own;
          has_unspaced_ = true;
        }
      }
    } while (at < masks.end() && !utf8::is_ascii(*at));
    if (script != 0) masks.set(&ScanBlock::cut, at);
  }
}

/// Marks the word characters outside ASCII, except one that stands alone: a term of scikit-learn's
/// has at least two.
void RunTokenizer::mark_python_characters(Masks& masks) {
  const char* const end = masks.end();
  for (const char* at = masks.begin(); (at = masks.find(&ScanBlock::complex, at)) < end;) {
    const char* const start = at;
    const char* run_end = at;
    while (at < end && !utf8::is_ascii(*at) && table_[utf8::next(at)].is(CharInfo::word)) {
      run_end = at;
    }
    if (at == start) ++at;  // ASCII that is marked as complex, such as a Turkish `I`
    if (run_end == start) continue;
    sklearn_saw_word_ = true;
    if (run_end != start + utf8::length(*start) || follows_word(masks, start) ||
        masks.test(&ScanBlock::word, run_end)) {
      masks.set(&ScanBlock::word, start, run_end);
    }
  }
}

inline void RunTokenizer::read_runs(const Masks& masks, TermSink& sink) {
  const char* open = nullptr;  // the start of a run that began in earlier blocks
  const char* base = masks.begin();
  for (auto blocks = masks.blocks(); !blocks.empty();) {
    const auto some = blocks.first(std::min(blocks.size(), EdgeFinder::most_blocks));
    const auto edges = line_ends_ != nullptr ? edge_finder_.find<true>(some, open != nullptr)
                                             : edge_finder_.find<false>(some, open != nullptr);
    std::size_t used = 0;
    if (open != nullptr && !edges.empty()) {
      runs_[0] = utf8::between(std::exchange(open, nullptr), base + edges[used++]);
      emit({runs_.data(), 1}, sink);
      line_has_words_ = true;
    }
    for (const std::size_t end : edge_finder_.line_ends()) {
      emit(TermRuns{base, edges.subspan(used, end - used)}, sink);
      line_ends_->end_line(std::exchange(line_has_words_, false));
      kana_.end_line();
      used = end;
    }
    emit(TermRuns{base, edges.subspan(used)}, sink);
    if ((edges.size() - used) % 2 != 0) open = base + edges.back();
    blocks = blocks.subspan(some.size());
    base += some.size() * ScanBlock::bytes;
  }
}

inline void RunTokenizer::emit(const TermRuns& runs, TermSink& sink) {
  if (runs.size() == 0) return;
  line_has_words_ = true;
  if (markup_ != Markup::logs && !has_unspaced_) return sink.add_runs(runs);
  for (std::size_t run = 0; run < runs.size(); ++run) runs_[run] = runs[run];
  emit({runs_.data(), runs.size()}, sink);
}

void RunTokenizer::emit(std::span<std::string_view> runs, TermSink& sink) {
  if (markup_ == Markup::logs) name_log_values(runs, normalizer_.held().data());
  if (!has_unspaced_) return sink.add(runs);
  words_.start(sink);
  for (const std::string_view run : runs) {
    const CharInfo first = table_[utf8::peek(run.data())];
    if (japanese_ && japanese_->cut(run, words_)) continue;
    if (first.is(CharInfo::japanese) && is_for_builtin()) {
      cut_with_builtin(run);
    } else if (first.is(CharInfo::unspaced)) {
      icu_.cut(run, words_);
    } else {
      words_.add(run);
    }
  }
  words_.flush();
}

bool RunTokenizer::is_for_builtin() {
  return builtin_ != nullptr &&
         (assumes_japanese_ || builtin_->takes_every_document() || kana_.document_holds_kana());
}

// Text is split only before a character that is in no word, and the held text ends in NUL. So both
// neighbours of a run can be read, and are the same wherever the text was split.
void RunTokenizer::cut_with_builtin(std::string_view run) {
  const char32_t before = run.data() == normalizer_.held().data() ? 0 : utf8::before(run.data());
  const char32_t after = utf8::peek(run.data() + run.size());
  builtin_has_removed_ |= builtin_->cut(before, run, after, words_);
}

}  // namespace tfidf
