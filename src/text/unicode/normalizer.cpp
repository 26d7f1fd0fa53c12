#include "text/unicode/normalizer.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "text/unicode/emoji.hpp"
#include "text/unicode/hebrew.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

// Reordering combining marks takes quadratic time, so a longer sequence is normalized in parts.
constexpr std::ptrdiff_t longest_sequence = 256;

bool has_property(char32_t code, UProperty property) {
  return u_hasBinaryProperty(static_cast<UChar32>(code), property) != 0;
}

/// Whether the capital sigma at `sigma` ends a word, which decides its lower case.
bool is_final_sigma(std::string_view text, const char* sigma) {
  const char* at = sigma;
  do {
    if (at == text.data()) return false;
    at = utf8::start(at - 1);
  } while (has_property(utf8::peek(at), UCHAR_CASE_IGNORABLE));
  if (!has_property(utf8::peek(at), UCHAR_CASED)) return false;

  for (at = sigma + utf8::length(*sigma); at < text.data() + text.size();) {
    const char32_t code = utf8::next(at);
    if (!has_property(code, UCHAR_CASE_IGNORABLE)) return !has_property(code, UCHAR_CASED);
  }
  return true;
}

/// Skips the characters outside ASCII that folding leaves alone, as it does nearly all Han and
/// kana. It stops at the last of them, because the next character may combine with that one.
const char* last_unchanged_character(const char* at, const char* end, const CharTable& table) {
  constexpr unsigned special =
      CharInfo::changes | CharInfo::joins | CharInfo::long_fold | CharInfo::emoji;
  const char* last = at;
  while (at < end && !utf8::is_ascii(*at)) {
    const char* const start = at;
    if (table[utf8::next(at)].is(special)) break;
    last = start;
  }
  return last;
}

}  // namespace

Normalizer::Normalizer(const CharTable& table, Markup markup, std::string_view special,
                       std::size_t window)
    : table_(table),
      markup_(markup),
      window_(window),
      rules_{{}, AsciiSet(markup_bytes(markup)), AsciiSet(special), table.lowers()} {
  for (int code = 0; code < 0x80; ++code) {
    const auto byte = static_cast<char>(code);
    if (is_word_byte(byte, table.word_class())) rules_.word.add(byte);
  }
  // The scan would lower this to `i`, which is another letter in Turkish.
  if (table.lowers() && table['I'].folded() != "i") rules_.markup.add('I');
  if (markup == Markup::words_without_links) {  // the `:/` of a scheme, and the `w.` of `www.`
    rules_.pair_first = AsciiSet(":wW");
    rules_.pair_second = AsciiSet("/.");
  }
  rescan_rules_ = rules_;
  rescan_rules_.lower &= table.accents() != Accents::strip_all;
}

const char* Normalizer::append(std::string_view text, const char* from) {
  const char* end = text.data() + text.size();
  const char* limit = from + std::min<std::size_t>(window_, end - from);
  // A combining mark must be in the same window as the ASCII letter before it.
  if (limit < end && !utf8::is_ascii(*limit)) ++limit;
  const std::string_view window = utf8::between(from, limit);

  if (from == text.data()) markup_end_ = from;
  scanned_ = folded_.empty();
  blocks_.reserve(block_count(window.size()));
  complex_ = scan_(window, rules_, folded_.room(window.size()), blocks_.data());
  if (complex_ && table_.changes_text()) {
    complex_ = false;  // until `fold_character` meets a character outside ASCII
    text_ = text;
    copied_ = from;
    const char* stop = std::max(rewrite(Masks(window, blocks_.data())), limit);
    if (copied_ != from || stop != limit) {
      replace(stop, stop, {});
      scanned_ = false;
      return stop;
    }
  }
  folded_.set_end(folded_.end() + window.size());
  return limit;
}

/// Folds the characters and markup at the `complex` bytes. Returns the end of the last one, which
/// may lie past the window.
const char* Normalizer::rewrite(const Masks& written) {
  const char* done = written.begin();
  for (const char* at = written.find(&ScanBlock::complex, done); at < written.end();
       at = written.find(&ScanBlock::complex, done)) {
    do {
      at = last_unchanged_character(at, written.end(), table_);
      done = at = utf8::is_ascii(*at) && *at != 'I' ? fold_markup(at) : fold_character(at);
    } while (at < written.end() && !utf8::is_ascii(*at));
    if (*at == '"') done = fold_quote(at);
  }
  return done;
}

/// Turns a double quote before the last letter of a Hebrew word into a gershayim, the mark of an
/// abbreviation. People type the quote because keyboards lack that mark.
const char* Normalizer::fold_quote(const char* at) {
  if (table_.word_class() != WordClass::words || !hebrew::is_inside_word(text_, at) ||
      hebrew::is_letter_at(text_, at + 3)) {
    return at;
  }
  replace(at, at + 1, encode_utf8(hebrew::gershayim));
  return at + 1;
}

const char* Normalizer::fold_markup(const char* at) {
  const std::optional<MarkupMatch> match = match_markup(text_, at, markup_);
  if (!match) return at + 1;
  replacement_.clear();
  for (const char32_t character : {match->character, match->second_character}) {
    if (character == 0) break;
    const bool would_end_document = lines_are_documents_ && character == '\n';
    const CharInfo info = table_[would_end_document ? ' ' : character];
    if (info.is(CharInfo::emoji) && markup_ == Markup::tweets) {
      replacement_ += encode_utf8(character);
    } else if (info.is(CharInfo::long_fold)) {
      table_.fold_sequence(encode_utf8(character), replacement_);
    } else {
      replacement_ += info.folded();
    }
  }
  if (!match->word.empty()) {
    replacement_.append(match->word).push_back(static_cast<char>(match->character));
  }
  // A link starts before its colon, perhaps at the letter that ended an escape sequence.
  replace(std::max(match->begin, markup_end_), match->end, replacement_);
  markup_end_ = match->end;
  return match->end;
}

const char* Normalizer::fold_emoji(const char* at) {
  const char* end = emoji_end(at, text_.data() + text_.size(), table_);
  while (at < end) {
    const char* start = at;
    if (is_presentation_selector(utf8::next(at))) replace(start, at, {});
  }
  return end;
}

const char* Normalizer::fold_character(const char* at) {
  complex_ = true;
  const char* after = at;
  const char32_t code = utf8::next(after);
  const CharInfo info = table_[code];
  if (info.is(CharInfo::emoji) && markup_ == Markup::tweets) return fold_emoji(at);

  const bool joined = after < text_.data() + text_.size() && !utf8::is_ascii(*after) &&
                      table_[utf8::peek(after)].is(CharInfo::joins);
  if (joined || (info.is(CharInfo::joins | CharInfo::long_fold) && !info.vanishes())) {
    const bool joins_ascii =
        info.is(CharInfo::joins) && at > copied_ && utf8::is_ascii(at[-1]) && at[-1] != '\n';
    return fold_joined(at - joins_ascii);
  }
  if (info.is(CharInfo::changes)) {
    const bool final =
        code == U'Σ' && table_.folding() == Folding::lower && is_final_sigma(text_, at);
    replace(at, after, final ? "ς" : info.folded());
  }
  return after;
}

const char* Normalizer::fold_joined(const char* at) {
  const char* end = at + std::min(text_.data() + text_.size() - at, longest_sequence);
  const char* after = at;
  sequence_.clear();
  while (after < end) {
    const char* next = after;
    const CharInfo info = table_[utf8::next(next)];
    if (after != at && !info.is(CharInfo::joins)) break;
    if (!info.vanishes()) sequence_.append(after, next);
    after = next;
  }
  replacement_.clear();
  if (!sequence_.empty()) table_.fold_sequence(sequence_, replacement_);
  if (replacement_ != utf8::between(at, after)) replace(at, after, replacement_);
  return after;
}

void Normalizer::replace(const char* from, const char* to, std::string_view replacement) {
  if (from < copied_) {  // a link whose "http" was in the previous window
    folded_.set_end(folded_.end() - (copied_ - from));
  } else {
    folded_.append(utf8::between(copied_, from));
    if (rules_.lower && !rescan_rules_.lower) {
      for (char& byte : std::span(folded_.end() - (from - copied_), folded_.end())) {
        if (utf8::is_letter(byte)) byte = utf8::caseless(byte);
      }
    }
  }
  folded_.append(replacement);
  copied_ = to;
}

Masks Normalizer::scan_held(std::size_t size) {
  folded_.reserve(size);
  const std::string_view text(folded_.data(), size);
  if (!scanned_ || size != folded_.size()) {
    blocks_.reserve(block_count(size));
    complex_ = scan_(text, rescan_rules_, folded_.data(), blocks_.data());
  }
  scanned_ = false;
  *folded_.end() = '\0';
  return {text, blocks_.data()};
}

void Normalizer::drop(std::size_t size) {
  const std::string_view rest = held().substr(size);
  if (folded_.size() > oversize) {
    Buffer<char> smaller;
    smaller.append(rest);
    release();
    folded_ = std::move(smaller);
  } else {
    std::memmove(folded_.data(), rest.data(), rest.size());
    folded_.resize(rest.size());
  }
}

void Normalizer::release() {
  folded_ = {};
  blocks_ = {};
}

std::string_view Normalizer::fold(std::string_view text) {
  clear();
  folded_.reserve(0);
  for (const char* at = text.data(); at != text.data() + text.size();) {
    const std::size_t start = folded_.size();
    at = append(text, at);
    const std::string_view added = held().substr(start);
    blocks_.reserve(block_count(added.size()));
    if (!scanned_) scan_(added, rescan_rules_, folded_.data() + start, blocks_.data());
  }
  scanned_ = false;
  return held();
}

}  // namespace tfidf
