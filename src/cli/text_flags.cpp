// The options that turn bytes into documents, and documents into terms.
#include "cli/binding.hpp"

namespace tfidf {
namespace {

constexpr Scope for_reading{{Job::weigh, Job::fit, Job::transform, Job::rare}, {Job::merge}};
constexpr Scope for_grouping{{Job::weigh, Job::fit, Job::transform}, {Job::merge}};
constexpr Scope for_tokenizing{{Job::weigh, Job::fit, Job::rare},
                               {Job::merge, Job::transform, Job::vocab}};

constexpr auto document_table = std::to_array<Flag>({
    {"format", 'f', "FORMAT", into<&InputOptions::format>, for_reading,
     "How the input is laid out; by default the extension decides, or else `lines`",
     "`lines` has a document on each line. `json` is JSON Lines, one array of records, or objects "
     "one after another. `csv` and `tsv` are tables with a header. `twitter` reads API v1.1 and "
     "v2 dumps, twarc output and an archive's `tweets.js`. With `files`, each file is a document "
     "named by its path, and directories are walked in sorted order."},
    {"field", 0, "NAME", into<&InputOptions::fields>, for_reading,
     "The JSON field or the column that holds the text",
     "Several fields are joined with newlines. In JSON, `a.b` reaches into an object and "
     "`data[].text` makes a document of each element. The default is the first that exists of "
     "`full_text`, `text`, `message`, `msg`, `log`, `content`, `body` and `tweet`. If neither "
     "`--format` nor the extension tells, this option implies `json` or `csv` by the first "
     "character of the input."},
    {"id", 0, "NAME", into<&InputOptions::id>, for_reading, "The field that names each document",
     "Its digits are kept exactly. A record that lacks it is named by its number."},
    {"first-id", 0, "N", into<&InputOptions::first_id>, for_reading,
     "The number of the first document (default 1)",
     "It lets the shards of one corpus be transformed apart and keep their numbers."},
    {"delimiter", 0, "C", into<&InputOptions::delimiter>, for_reading,
     "The character between CSV cells",
     "By default the header shows whether it is a comma, a semicolon or a tab. `\\t` means a tab."},
    {"no-header", 0, "", into<&InputOptions::no_header>, for_reading,
     "The table has no header, and its columns are called 1, 2 and so on"},
    {"record-start", 0, "REGEX", into<&InputOptions::record_start>, for_reading,
     "Only a line that matches starts a new document",
     "This keeps a stack trace with its log line. The id is the number of the first line."},
    {"encoding", 0, "NAME", into<&InputOptions::encoding>, for_reading,
     "The input's encoding, such as `shift_jis` or `latin1`",
     "Any name that ICU knows. Without it, a byte-order mark decides, or else UTF-8 is assumed."},
    {"strict", 0, "", into<&InputOptions::strict>, for_reading,
     "Fail at the first invalid byte or broken record",
     "Otherwise an invalid byte ends a word, a broken record counts as a blank document, and both "
     "are reported."},
    {"group-by", 0, "NAME", into<&InputOptions::group_by>, for_grouping,
     "Make one document of all records that share this field's value",
     "The value is the id. The input need not be sorted, and groups are written in the order in "
     "which they first appear."},
    {"group-pattern", 0, "REGEX", into<&InputOptions::group_pattern>, for_grouping,
     "Group by what this matches in the `--group-by` field, or else in the text",
     "If the pattern has captures, the key is those, joined by spaces. Records without a key are "
     "left out, with a warning."},
    {"skip-retweets", 0, "", into<&InputOptions::skip_retweets>, for_reading,
     "Leave retweets out of `twitter` input"},
});

constexpr auto term_table = std::to_array<Flag>({
    {"tokenizer", 't', "NAME", into<&TermOptions::tokenizer>, for_tokenizing,
     "How text is cut into terms (default `words`)",
     "`words` folds case and width, takes runs of letters and numbers, and segments Japanese, "
     "Chinese, Thai and their like. `sklearn` is scikit-learn's default rule. `tweets` adds "
     "hashtags, mentions and emoji to `words`, and drops links. `logs` replaces times, addresses, "
     "UUIDs and numbers by `<time>`, `<ip>`, `<uuid>`, `<hex>` and `<num>`. `whitespace` splits "
     "at white space and changes nothing. Without this option, the model decides, then `-p "
     "sklearn`, then `-f twitter` (`tweets`), then `rare` (`logs`)."},
    {"terms", 0, "A,B,C", into<&TermOptions::terms, read_comma_list>, for_tokenizing,
     "Count just these strings, exactly as typed, with no tokenizer",
     "They are found anywhere, even inside words and inside each other. Columns follow the list, "
     "and a term that occurs nowhere has weight 0."},
    {"terms-file", 0, "FILE", into<&TermOptions::terms_file>, for_tokenizing,
     "As `--terms`, with one string on each line",
     "Like every list, it may be UTF-8, or UTF-16 with a byte-order mark. Blank lines and repeats "
     "are skipped. It may take an eighth of `--memory`."},
    {"segmenter", 0, "NAME", into<&TermOptions::segmenter>, for_tokenizing,
     "What cuts Japanese into words (default `icu`)",
     "`mecab` gives base forms, and needs a UTF-8 dictionary such as Debian's "
     "`mecab-ipadic-utf8`. It applies to the tokenizers `words`, `tweets` and `logs`."},
    {"pos", 0, "A,B", into<&TermOptions::pos, read_comma_list>, for_tokenizing,
     "The parts of speech to keep among the words that MeCab cuts",
     "They are named as in the dictionary: `名詞,動詞` keeps nouns and verbs."},
    {"mecab-dictionary", 0, "DIR", into<&TermOptions::mecab_dictionary>, for_tokenizing,
     "The system dictionary for MeCab"},
    {"mecab-user-dictionary", 0, "FILE", into<&TermOptions::mecab_user_dictionary>, for_tokenizing,
     "A compiled user dictionary for MeCab"},
    {"token-pattern", 0, "REGEX", into<&TermOptions::token_pattern>, for_tokenizing,
     "Take the matches in the lower-cased text as terms, with no tokenizer",
     "If the pattern has one capture, the term is that."},
    {"keep-case", 0, "", into<&TermOptions::keep_case>, for_tokenizing,
     "Tell upper case from lower case", "Other normalisation still applies."},
    {"ignore-pattern", 0, "REGEX", into<&TermOptions::ignore_patterns>, for_tokenizing,
     "Remove what matches before tokenizing",
     "It sees the text as written, and a match separates the words around it."},
    {"keep-pattern", 0, "REGEX", into<&TermOptions::keep_patterns>, for_tokenizing,
     "Make each match one term, unchanged",
     "It applies after `--ignore-pattern` and before the tokenizer."},
    {"stop-words", 0, "LIST", into<&TermOptions::stop_words>, for_tokenizing,
     "Drop the words of `english`, `japanese` or a file",
     "A file has one word on each line, and its words are folded like the text. The built-in "
     "lists hold function words only, and are not scikit-learn's."},
    {"stem", 0, "LANGUAGE", into<&TermOptions::stem>, for_tokenizing,
     "Reduce words to their Snowball stems", "Stop words are dropped first."},
    {"ngrams", 0, "MIN-MAX", into<&TermOptions::ngrams>, for_tokenizing,
     "Count runs of this many words, such as `1-2`",
     "The words are joined by spaces, after stop words are dropped. One number is both ends of "
     "the range. At most 16."},
    {"char-ngrams", 0, "MIN-MAX", into<&TermOptions::char_ngrams>, for_tokenizing,
     "Count runs of this many characters instead of words",
     "They are taken within each word, padded with spaces, like scikit-learn's `char_wb`. At most "
     "16."},
});

}  // namespace

constinit const FlagGroup document_flags{
    "Documents",
    "Documents are numbered in input order, on across files. One with no text is blank: it keeps "
    "its number and its matrix row, but is not part of N. A REGEX is PCRE2 with Unicode classes, "
    "in which `^` and `$` match at every line.",
    document_table};

constinit const FlagGroup term_flags{
    "Terms",
    "A model keeps these options. The commands that read a model accept them only if they agree "
    "with it.",
    term_table};

}  // namespace tfidf
