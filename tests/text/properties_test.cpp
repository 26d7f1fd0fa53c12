// Compares the fast code with slow, plain reference versions on seeded random text.
#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uniset.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <tuple>

#include "helpers/catch.hpp"
#include "text/optional_libraries.hpp"
#include "text/terms_of.hpp"
#include "text/tokenizers/run_tokenizer.hpp"
#include "text/tokenizers/scan.hpp"
#include "text/tokenizers/term_list.hpp"

namespace tfidf::testing {
namespace {

using icu::UnicodeString;

Terms awkward_pieces() {
  return {" ",      " ",      "\n",         "a",      "E",      "I",      "Word",   "_",
          "7",      "'",      "’",          ".",      "<",      "é",      "\u0301", "\u0323",
          "\u0338", "\u0345", "Σ",          "Α",      "ß",      "İ",      "Ⱥ",      "ﬁ",
          "…",      "¨",      "\u00AD",     "\u200D", "\uFE0F", "\u3000", "\u0085", "\x1c",
          "ﷺ",      "㌀",     "ｶ",          "ﾞ",      "か",     "\u3099", "東京",   "ー",
          "𠮷",     "ᄒ",     "ᅡ",         "ᆫ",     "한",     "น้ำ",     "กิน",     "कि",
          "👍",      "𝐀",      "\U000E0100", "゜",     "ハ",     "´",      "ˇ",      "\u200B"};
}

/// Awkward characters, and the parts of links, tags, escapes and log values.
Terms pieces_of_markup() {
  Terms pieces = awkward_pieces();
  pieces.insert(
      pieces.end(),
      {"#",     "@",      "＃",   "&amp;", "&#769;",  "&",    "http", "https://", "://", "🇯",
       "🏽",  "\u20E3", "*",    "ℹ",     "\x1b[1m", "\x1b", ":",    "::",       "-",   "12",
       "2026",  "Jan ",   "Mon ", "03:04", "1.2.3.4", "ab",   "0x",   "µs",       " ms", ",",
       "/",     "+",      "$",    ".com",  "www.",    "|",    "\\n",  "\\",       "C:",  "#012",
       "#033[", "[31m",   "=",    "צה",    "ל",       "\"",   "״",    "־"});
  return pieces;
}

/// Awkward characters, and some from all over Unicode.
std::string random_unicode(std::mt19937& random) {
  Terms pieces = awkward_pieces();
  for (int count = 0; count < 20; ++count) {
    const char32_t code = random() % (count % 2 == 0 ? 0x3400 : 0x20000);
    if (!U_IS_SURROGATE(code)) pieces.push_back(encode_utf8(code));
  }
  return random_text(random, pieces, 70);
}

std::string utf8_of(const UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

icu::UnicodeSet set_of(const char* pattern) {
  UErrorCode status = U_ZERO_ERROR;
  return {UnicodeString::fromUTF8(pattern), status};
}

Terms runs_of(const icu::UnicodeSet& set, const UnicodeString& text, int least_characters) {
  Terms terms;
  for (int at = 0; (at = set.span(text, at, USET_SPAN_NOT_CONTAINED)) < text.length();) {
    const UnicodeString run = text.tempSubStringBetween(at, set.span(text, at, USET_SPAN_SIMPLE));
    if (run.countChar32() >= least_characters) terms.push_back(utf8_of(run));
    at += run.length();
  }
  return terms;
}

Terms plain_sklearn(const std::string& text) {
  static const icu::UnicodeSet word = set_of("[[:L:][:N:]_]");
  return runs_of(word, UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()), 2);
}

Terms plain_whitespace(const std::string& text) {
  static const icu::UnicodeSet word = set_of("[^[:White_Space:]]");
  return runs_of(word, UnicodeString::fromUTF8(text), 1);
}

UnicodeString plain_fold(const std::string& text) {
  static const icu::UnicodeSet ignorable = set_of("[:Default_Ignorable_Code_Point:]");
  const UnicodeString written = UnicodeString::fromUTF8(text);
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCCasefoldInstance(status);
  UnicodeString done;
  UnicodeString part;
  for (int at = 0;; at = written.moveIndex32(at, 1)) {
    const UChar32 code = written.char32At(at);
    if (at == written.length() || code == 0x0E33 || code == 0x0EB3) {
      part.findAndReplace(u"İ", u"i").findAndReplace(u"I\u0307", u"i").findAndReplace(u"’", u"'");
      part.findAndReplace(u"´", u"'").findAndReplace(u"\u05F3", u"'");
      part.findAndReplace(u"゛", u"\u3099").findAndReplace(u"゜", u"\u309A");
      done += normalizer->normalize(part, status)
                  .findAndReplace(u"\u3099", u" ")
                  .findAndReplace(u"\u309A", u" ");
      if (at == written.length()) return done;
      done += code;
      part.remove();
    } else if (code == 0x200B) {
      part += u' ';
    } else if (!ignorable.contains(code)) {
      part += code;
    }
  }
}

Terms plain_words(const std::string& written) {
  static const icu::UnicodeSet word = set_of("[[[:L:][:M:][:N:]_]-[\u02C6-\u02CF]]");
  static const icu::UnicodeSet japanese = set_of("[[:Hani:][:Hira:][:Kana:]ー〆〱-〵]");
  static const icu::UnicodeSet southeastern = set_of("[[:Thai:][:Laoo:][:Khmr:][:Mymr:]]");
  const auto script_of = [](UChar32 code) {
    return japanese.contains(code) ? 1 : 2 * southeastern.contains(code);
  };
  UErrorCode status = U_ZERO_ERROR;
  static const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));

  Terms terms;
  UnicodeString run;
  int script = 0;
  const auto end_run = [&] {
    breaks->setText(run);
    for (int from = 0, to = 0; from < run.length(); from = to) {
      to = script == 0 ? run.length() : breaks->next();
      terms.push_back(utf8_of(run.tempSubStringBetween(from, to)));
    }
    run.remove();
    script = 0;
  };
  const UnicodeString text = plain_fold(written);
  const auto spaced_letter = [&](int at) {
    const UChar32 code = text.char32At(at);
    return u_isalpha(code) && word.contains(code) && script_of(code) == 0;
  };
  for (int at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    const UChar32 code = text.char32At(at);
    if (!word.contains(code) && !(code == '\'' && spaced_letter(at - 1) && spaced_letter(at + 1))) {
      end_run();
      continue;
    }
    if (run.length() == 0 && (U_GET_GC_MASK(code) & U_GC_M_MASK) != 0) continue;
    const bool follows = script_of(code) == 0 && (U_GET_GC_MASK(code) & U_GC_M_MASK) != 0;
    if (!follows && script_of(code) != script) {
      end_run();
      script = script_of(code);
    }
    run += code;
  }
  end_run();
  return terms;
}

Terms plain_listed(const Terms& listed, const std::string& text) {
  std::vector<std::pair<std::size_t, std::string>> found;
  for (const std::string& term : listed) {
    for (std::size_t at = 0; (at = text.find(term, at)) != std::string::npos; at += term.size()) {
      found.emplace_back(at, term);
    }
  }
  std::sort(found.begin(), found.end());
  Terms terms;
  for (const auto& occurrence : found) terms.push_back(occurrence.second);
  return terms;
}

/// Checks that `analyze_lines` gives each line the terms that it has alone.
void check_lines_together(Analyzer& analyzer, const Terms& lines, std::mt19937& random) {
  struct Lines final : LineEnds {
    void end_line(bool has_words) override {
      CHECK((has_words || open.terms.empty()));
      ended.push_back(std::exchange(open.terms, {}));
    }
    Collector open;
    std::vector<Terms> ended;
  } together;
  std::string text;
  for (const std::string& line : lines) text += line + (random() % 4 == 0 ? "\r\n" : "\n");
  const std::string padded = text + std::string(padding, '7');
  REQUIRE(analyzer.analyze_lines({padded.data(), text.size()}, together.open, together));
  REQUIRE(together.ended.size() == lines.size());
  for (std::size_t line = 0; line < lines.size(); ++line) {
    CAPTURE(text, line);
    REQUIRE(together.ended[line] == terms_of(analyzer, lines[line]));
  }
}

}  // namespace

TEST_CASE("every vector scan equals the scalar one") {
  std::mt19937 random(1);
  for (int round = 0; round < 600; ++round) {
    ScanRules rules{.lower = round % 3 != 0};
    for (AsciiSet* set :
         {&rules.word, &rules.markup, &rules.special, &rules.pair_first, &rules.pair_second}) {
      for (int count = round % 90; count > 0; --count) set->add(static_cast<char>(random() % 128));
    }
    const std::size_t size = round / 2;
    std::string bytes(size + padding, 0);
    for (char& byte : bytes) byte = static_cast<char>(random() % (round % 2 == 0 ? 256 : 128));
    for (char& byte : bytes) {
      if (round % 5 < 2 && random() % 2 == 0) byte = "#0"[random() % 2];
    }

    const auto result_of = [&](ScanFunction scan) {
      std::string copy(size + padding, 0);
      std::vector<ScanBlock> blocks(block_count(size), {1, 1, 1, 1, 1});
      const bool complex = scan({bytes.data(), size}, rules, copy.data(), blocks.data());
      return std::tuple(complex, copy.substr(0, size), blocks);
    };
    for (const ScanTarget& target : scan_targets()) {
      CAPTURE(target.name, round);
      REQUIRE((result_of(target.scan) == result_of(scan_scalar)));
    }
  }
}

TEST_CASE("the tokenizers equal plain ones built on ICU") {
  std::mt19937 random(2);
  for (const auto& [tokenizer, plain] :
       {std::pair(Tokenizer::words, &plain_words), std::pair(Tokenizer::sklearn, &plain_sklearn),
        std::pair(Tokenizer::whitespace, &plain_whitespace)}) {
    const TermRules rules({tokenizer});
    const auto analyzer = rules.make_analyzer();
    for (int round = 0; round < 3000; ++round) {
      const std::string text = random_unicode(random);
      CAPTURE(text);
      REQUIRE(terms_of(*analyzer, text) == plain(text));
    }
  }
}

TEST_CASE("tweets and logs equal words where their own rules find nothing") {
  std::mt19937 random(3);
  Terms pieces = awkward_pieces();
  std::erase_if(pieces, [](const std::string& piece) { return piece == "7" || piece == "👍"; });
  for (const Tokenizer tokenizer : {Tokenizer::tweets, Tokenizer::logs}) {
    const TermRules rules({tokenizer});
    const auto analyzer = rules.make_analyzer();
    for (int round = 0; round < 1000; ++round) {
      const std::string text = random_text(random, pieces, 70);
      CAPTURE(text);
      REQUIRE(terms_of(*analyzer, text) == plain_words(text));
    }
  }
}

TEST_CASE("where windows end changes no term") {
  const Terms pieces = pieces_of_markup();
  std::mt19937 random(4);
  for (const auto& [folding, word_class, markup] :
       {std::tuple(Folding::casefold, WordClass::words, Markup::words),
        std::tuple(Folding::casefold, WordClass::words, Markup::words_without_links),
        std::tuple(Folding::casefold, WordClass::words, Markup::tweets),
        std::tuple(Folding::casefold, WordClass::words, Markup::logs),
        std::tuple(Folding::normalize, WordClass::words, Markup::tweets),
        std::tuple(Folding::lower, WordClass::python, Markup::none),
        std::tuple(Folding::none, WordClass::not_space, Markup::none)}) {
    const CharTable table(folding, word_class);
    RunTokenizer whole(table, markup, nullptr);
    for (const std::size_t window : {1, 2, 5, 16, 64}) {
      RunTokenizer windowed(table, markup, nullptr, window);
      for (int round = 0; round < 400; ++round) {
        const std::string text = random_text(random, pieces, 70);
        CAPTURE(text, window);
        REQUIRE(terms_of(windowed, text) == terms_of(whole, text));
      }
    }
  }
}

TEST_CASE("lines taken together have the terms that each has alone") {
  Terms pieces = pieces_of_markup();
  std::erase(pieces, "\n");
  pieces.insert(pieces.end(),
                {"&#10;", "&NewLine;", "\\x0a", "\x1b]", "\a", "<@", "\r", "l'", "the", "running",
                 "CORP", "%", "T", "Z", "PM", repeated("\u0323\u0301", 70)});
  std::vector<TermSettings> all_settings;
  for (const Tokenizer tokenizer : {Tokenizer::words, Tokenizer::tweets, Tokenizer::logs,
                                    Tokenizer::sklearn, Tokenizer::whitespace}) {
    all_settings.push_back({.tokenizer = tokenizer});
    all_settings.emplace_back(all_settings.back()).strip_accents = true;
    all_settings.emplace_back(all_settings.back()).locale = "tr";
  }
  all_settings.push_back({.stop_words = {"the"}, .ngrams = {1, 3}});
  all_settings.push_back({.char_ngrams = NgramRange{2, 3}});
  all_settings.emplace_back().hash = 1000;
  all_settings.emplace_back().drop_links = true;
  if (has_stemmer()) all_settings.push_back({.stem = "french"});

  std::mt19937 random(6);
  for (const TermSettings& settings : all_settings) {
    const TermRules rules(settings);
    const auto analyzer = rules.make_analyzer();
    for (int round = 0; round < 60; ++round) {
      Terms lines(round == 0 ? 2500 : 1 + random() % 60);
      for (std::string& line : lines) line = random_text(random, pieces, round % 2 == 0 ? 4 : 12);
      check_lines_together(*analyzer, lines, random);
    }
    check_lines_together(*analyzer, {repeated("x", 70'000), "", repeated("ﷺ", 3000), "a b"},
                         random);
  }
}

TEST_CASE("rules that need a whole text refuse lines") {
  struct Unexpected final : LineEnds {
    void end_line(bool /*has_words*/) override { FAIL("a line was analyzed"); }
  } ends;
  const std::string padded = "a b\n" + std::string(padding, ' ');
  for (const TermSettings& settings :
       {TermSettings{.ignore_patterns = {"^a"}}, TermSettings{.keep_patterns = {"b$"}},
        TermSettings{.token_pattern = "[^,]+"}, TermSettings{.terms = {"a b"}}}) {
    const TermRules rules(settings);
    Collector collector;
    CHECK_FALSE(rules.make_analyzer()->analyze_lines({padded.data(), 4}, collector, ends));
    CHECK(collector.terms.empty());
  }
}

TEST_CASE("listed terms equal a search for each") {
  std::mt19937 random(5);
  const Terms letters = {"a", "a", "b", "é", "京"};
  for (int round = 0; round < 200; ++round) {
    Terms listed = {"ab"};
    for (int count = round % 30; count > 0; --count) {
      const std::string term = random_text(random, letters, 6);
      if (!term.empty() && std::count(listed.begin(), listed.end(), term) == 0)
        listed.push_back(term);
    }
    const TermList list(listed, round % 2 == 0 ? TermList::default_table_bytes : round);
    const auto finder = list.make_finder();
    for (const std::size_t size : {20, 2000, 20}) {
      const std::string text = random_text(random, letters, size);
      REQUIRE(terms_of(*finder, text) == plain_listed(listed, text));
    }
  }
}

TEST_CASE("a term list may have more states than its table can name") {
  Terms listed;
  for (int number = 100'000; number < 200'000; ++number) listed.push_back(std::to_string(number));
  const TermList list(listed);
  CHECK(terms_of(*list.make_finder(), "100000 2199999 1654321 1111111 19999") ==
        Terms{"100000", "199999", "165432", "111111"});
}

}  // namespace tfidf::testing
