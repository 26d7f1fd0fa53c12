// The options that turn documents into terms.
#include "options/table/saved_setting.hpp"

namespace tfidf {

namespace {

/// Models from before 0.3 keep links without saying so. A model therefore stores the opposite of
/// the switch: "false" if links are dropped, and nothing if they are kept.
Binding saved_keep_links(int position) {
  Binding binding = into<&TermOptions::keep_links>();
  binding.saved = {
      position,
      [](Recipe& recipe, const Options& options) {
        if (options.terms.keep_links) recipe.terms.drop_links = false;
      },
      [](const Recipe& recipe) { return std::string(recipe.terms.drop_links ? "false" : ""); },
      [](Recipe& recipe, std::string_view /*name*/, std::string_view /*text*/) {
        recipe.terms.drop_links = true;
      },
      [](const Recipe& recipe) { return show_setting(!recipe.terms.drop_links); }};
  return binding;
}

}  // namespace

const OptionGroup& term_options() {
  static const OptionGroup group{
      "Terms",
      "A model keeps these options. The commands that read a model accept them only if they agree "
      "with it.",
      {
          {"tokenizer", 't', "NAME", saved<&TermOptions::tokenizer, &TermSettings::tokenizer>(4),
           "How text is cut into terms",
           "`words` folds case and width, takes runs of letters and numbers, drops links, and "
           "segments "
           "Japanese, Chinese, Thai and their like. `sklearn` is scikit-learn's default rule. "
           "`tweets` adds hashtags, mentions, cashtags and emoji to `words`, and also drops short "
           "links. "
           "`logs` replaces times, addresses, UUIDs and numbers by `<time>`, `<ip>`, `<uuid>`, "
           "`<hex>` "
           "and `<num>`. `whitespace` splits at white space and changes nothing. Without this "
           "option, the model decides, then `-p sklearn`, then `-f twitter` (`tweets`), then the "
           "command."},
          {"terms", 0, "A,B,C",
           saved_list<&TermSettings::terms>(1, into<&TermOptions::terms, read_comma_list>()),
           "Count just these strings, exactly as typed",
           "They are found anywhere, even inside words and inside each other. Columns follow the "
           "list, and a term that occurs nowhere has weight 0."},
          {"terms-file", 0, "FILE", input_file(into<&TermOptions::terms_file>()),
           "As `--terms`, with one string on each line",
           "Like every list, it may be UTF-8, or UTF-16 with a byte-order mark. Blank lines and "
           "repeats are skipped. It may take an eighth of `--memory`."},
          {"segmenter", 0, "NAME", saved<&TermOptions::segmenter, &TermSettings::segmenter>(5),
           "What cuts Japanese into words",
           "`builtin` gives IPADIC's base forms in documents that hold kana, and leaves other text "
           "to "
           "ICU. `icu` gives words as they are written. `mecab` is for other dictionaries and for "
           "your own entries. It applies to the tokenizers `words`, `tweets` and `logs`."},
          {"pos", 0, "A,B", saved<&TermOptions::pos, &TermSettings::pos, read_comma_list>(6),
           "Keep these parts of speech of Japanese words",
           "They are named as in the dictionary: `名詞,動詞` keeps nouns and verbs."},
          {"mecab-dictionary", 0, "DIR",
           saved<&TermOptions::mecab_dictionary, &TermSettings::mecab_dictionary>(7),
           "The system dictionary for MeCab"},
          {"mecab-user-dictionary", 0, "FILE",
           saved<&TermOptions::mecab_user_dictionary, &TermSettings::mecab_user_dictionary>(8),
           "A compiled user dictionary for MeCab"},
          {"token-pattern", 0, "REGEX",
           saved<&TermOptions::token_pattern, &TermSettings::token_pattern>(2),
           "Take the matches as terms, with no tokenizer",
           "It is matched in the lower-cased text. If the pattern has one capture, the term is "
           "that."},
          {"keep-case", 0, "", saved<&TermOptions::keep_case, &TermSettings::keep_case>(9),
           "Tell upper case from lower case", "Other normalisation still applies."},
          {"keep-links", 0, "", saved_keep_links(34), "Under `-t words`, cut links into terms",
           "Otherwise they are dropped. A link starts with `http://`, `https://` or `www.`. "
           "`search` keeps links anyway."},
          {"ignore-pattern", 0, "REGEX",
           saved<&TermOptions::ignore_patterns, &TermSettings::ignore_patterns>(10),
           "Remove what matches before tokenizing",
           "It sees the text as written, and a match separates the words around it."},
          {"keep-pattern", 0, "REGEX",
           saved<&TermOptions::keep_patterns, &TermSettings::keep_patterns>(11),
           "Make each match one term, unchanged",
           "It applies after `--ignore-pattern` and before the tokenizer."},
          {"stop-words", 0, "LIST",
           saved_list<&TermSettings::stop_words>(12, input_file(into<&TermOptions::stop_words>())),
           "Drop these words: languages, a file, or `none`",
           "Several languages are joined by commas, as in `english,spanish`. A file has one word "
           "on each line, and its words are folded like the text. The built-in lists hold function "
           "words only, and are not scikit-learn's. They are `arabic`, `catalan`, `chinese`, "
           "`danish`, `dutch`, `english`, `finnish`, `french`, `german`, `hindi`, `indonesian`, "
           "`italian`, `japanese`, `korean`, `norwegian`, `portuguese`, `russian`, `spanish`, "
           "`swedish` and `turkish`. For a file of such a name, write `./german`. `none` drops "
           "nothing. `auto`, the default of `keywords` and `cluster` and only for them, finds the "
           "languages in the text."},
          {"stem", 0, "LANGUAGE", saved<&TermOptions::stem, &TermSettings::stem>(13),
           "Reduce words to their Snowball stems",
           "Stop words are dropped first. Under `french`, `italian` and `catalan`, elided articles "
           "such as `l'` come off before that."},
          {"ngrams", 0, "MIN-MAX", saved<&TermOptions::ngrams, &TermSettings::ngrams>(14),
           "Count runs of this many words, such as `1-2`",
           "The words are joined by spaces, after stop words are dropped. One number is both ends "
           "of the range. At most 16."},
          {"char-ngrams", 0, "MIN-MAX",
           saved<&TermOptions::char_ngrams, &TermSettings::char_ngrams>(3),
           "Count runs of characters instead of words",
           "They are taken within each word, padded with spaces, like scikit-learn's `char_wb`. At "
           "most 16."},
          {"across-words", 0, "",
           saved<&TermOptions::across_words, &TermSettings::across_words>(30),
           "Let `--char-ngrams` run across words", "This is scikit-learn's `analyzer=\"char\"`."},
          {"strip-accents", 0, "",
           saved<&TermOptions::strip_accents, &TermSettings::strip_accents>(27),
           "Remove accents and other marks from letters",
           "Under `-t sklearn` and `--token-pattern` this is scikit-learn's "
           "`strip_accents=\"unicode\"`. Otherwise it removes the marks of Latin, Greek, Arabic "
           "and Hebrew, and keeps those that other scripts need."},
          {"locale", 0, "LANGUAGE", saved<&TermOptions::locale, &TermSettings::locale>(28),
           "The language of letter case and month names",
           "It is a code such as `tr`. In Turkish and Azeri, `I` becomes `ı`. Lithuanian has rules "
           "of its own too. Under `ja`, text without kana is Japanese too."},
          {"min-length", 0, "N", saved<&TermOptions::min_length, &TermSettings::min_length>(29),
           "Drop terms of fewer characters",
           "It counts code points, after stemming and before n-grams are made."},
          {"hash", 0, "N", saved<&TermOptions::hash, &TermSettings::hash>(31),
           "Hash the terms into N columns",
           "No vocabulary is kept. The columns are those of scikit-learn's `HashingVectorizer` "
           "with `alternate_sign=False`. In text output the term is its column, from 0. N is at "
           "most 2147483647."},
      }};
  return group;
}

}  // namespace tfidf
