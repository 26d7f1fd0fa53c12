// The options that turn bytes into documents.
#include "options/table/saved_setting.hpp"

namespace tfidf {
namespace {

/// Of all the formats a model keeps only `log`, because only that one changes what a document is
/// without changing how the file looks.
Binding format_binding() {
  Binding binding = saved_list<&Cleaning::is_log>(36, into<&InputOptions::format>());
  binding.saved->apply = [](Recipe& recipe, const Options& options) {
    override_with(recipe.cleaning.is_log, options.input.format == Format::log);
  };
  binding.saved->encode = [](const Recipe& recipe) {
    return recipe.cleaning.is_log ? spell(Format::log) : std::string();
  };
  return binding;
}

}  // namespace

const OptionGroup& document_options() {
  static const OptionGroup group{
      "Documents",
      "Documents are numbered in input order, and the count runs on across files. A REGEX is PCRE2 "
      "with Unicode classes, in which `^` and `$` match at every line.",
      {
          {"format", 'f', "FORMAT", format_binding(), "How the input is laid out",
           "By default the extension decides, or else the content. `lines` has a document on each "
           "line. `json` is JSON Lines, one array of records, or objects one after another. `csv` "
           "and `tsv` are tables with a header. `twitter` reads API v1.1 and v2 dumps, twarc "
           "output and an archive's `tweets.js`. `log` reads a log as records with a time, a level "
           "and fields, keeps a stack trace with its line, and implies `-t logs`. With `files`, "
           "each file is a document named by its path, and directories are walked in sorted order. "
           "`parquet` needs the `duckdb` program. A tar or ZIP archive stands for its regular "
           "files in stored order. Each has the format and compression that it would have alone, "
           "and is named `ARCHIVE/MEMBER`."},
          {"field", 0, "NAME", into<&InputOptions::fields>(),
           "The JSON field or column that holds the text",
           "Several fields are joined with newlines. In JSON, `a.b` reaches into an object and "
           "`data[].text` makes a document of each element. In a table, `6` is the sixth column "
           "unless the header has a cell `6`. The default is the first that exists of `full_text`, "
           "`text`, `message`, `msg`, `log`, `content`, `body`, `tweet` and `commit.record.text`, "
           "or else the one field that holds prose."},
          {"id", 0, "NAME", into<&InputOptions::id>(), "The field that names each document",
           "Its digits are kept exactly. A record that lacks it is named by its number."},
          {"first-id", 0, "N", into<&InputOptions::first_id>(),
           "The number of the first document (default 1)",
           "It lets the shards of one corpus be transformed apart and keep their numbers."},
          {"delimiter", 0, "C", into<&InputOptions::delimiter>(), "The character between CSV cells",
           "By default the header shows whether it is a comma, a semicolon, a tab or a bar. `\\t` "
           "means a tab."},
          {"no-header", 0, "", into<&InputOptions::no_header>(),
           "No header: the columns are called 1, 2 and so on"},
          {"record-start", 0, "REGEX", into<&InputOptions::record_start>(),
           "Only a line that matches starts a new document",
           "The id is the number of its first line."},
          {"encoding", 0, "NAME", into<&InputOptions::encoding>(),
           "The encoding, such as `shift_jis` or `latin1`",
           "Any name that ICU knows. Without it, a byte-order mark decides, or else UTF-8 is "
           "assumed."},
          {"strict", 0, "", into<&InputOptions::strict>(),
           "Fail at the first invalid byte or broken record",
           "Otherwise an invalid byte ends a word, a broken record counts as a blank document, and "
           "both are reported."},
          {"lenient", 0, "", into<&InputOptions::lenient>(),
           "Go on however much of the input is damaged",
           "Otherwise the run fails if more than five records and more than 1 in 100 are damaged."},
          {"skip-retweets", 0, "", into<&InputOptions::skip_retweets>(),
           "Leave retweets out of `twitter` input"},
          {"where", 0, "TEST", into<&InputOptions::where>(),
           "Use only records that pass, such as `lang=en`",
           "A test is `FIELD=VALUE`, `!=`, `~REGEX`, `!~`, or as numbers `<`, `<=`, `>`, `>=`. All "
           "tests must hold, and a missing field passes only `!=` and `!~`. `text~REGEX` tests the "
           "text, in any format. The records that pass keep their numbers."},
          {"since", 0, "TIME", into<&InputOptions::since>(),
           "Use only the records from this time on",
           "TIME is an ISO 8601 date, or a date and time such as `'2026-03-02 14:05'`. With no "
           "zone of its own it is in `$TZ`, or else UTC. Records with no time are left out, and "
           "counted."},
          {"until", 0, "TIME", into<&InputOptions::until>(),
           "Use only the records before this time"},
          {"time", 0, "FIELD", into<&InputOptions::time>(), "The field that holds the time",
           "The default is the first that exists of `created_at`, `created_utc`, `createdAt`, "
           "`timestamp`, `@timestamp`, `time`, `ts`, `date` and `__REALTIME_TIMESTAMP`. For "
           "lines, it is the line's own stamp, or else the first time in it."},
          {"time-format", 0, "FORMAT", into<&InputOptions::time_format>(),
           "The form of the times, such as `%d/%m/%Y`",
           "The codes are those of `strptime`. It is not needed for ISO 8601, epoch numbers, or "
           "the forms of Twitter, mail, Apache, syslog, klog and Android."},
          {"include", 0, "GLOB", into<&InputOptions::include>(),
           "Read only these files of an archive or folder",
           "It is matched against the base name, or against the whole path if it has a `/`. A file "
           "is read if it matches any of the patterns given. `--include 'tweets*.js'` picks the "
           "tweets from a Twitter account archive."},
          {"escape-char", 0, "C", into<&InputOptions::escape_char>(),
           "The character that escapes a quote in CSV",
           "Spark writes such files. Inside a quoted cell, it escapes a quote or itself. Anywhere "
           "else it is ordinary text."},
          {"unescape", 0, "", saved<&InputOptions::unescape, &Cleaning::unescape>(32),
           "Read `\\n`, `\\t` and `\\r` in the text as white space",
           "twarc-csv and many loggers write a line end as these two characters. A model keeps "
           "this option."},
          {"strip-html", 0, "", saved<&InputOptions::strip_html, &Cleaning::strip_html>(33),
           "Remove tags from the text, and decode entities",
           "Block tags and `<br>` separate words, and inline tags do not. Comments, scripts and "
           "styles are dropped. A model keeps this option."},
      }};
  return group;
}

const OptionGroup& grouping_options() {
  static const OptionGroup group{
      "Groups",
      "",
      {
          {"group-by", 0, "NAME", into<&InputOptions::group_by>(),
           "Make one document of the records with each value",
           "The value is the id. The input need not be sorted, and groups are written in the order "
           "in which they first appear."},
          {"group-pattern", 0, "REGEX", into<&InputOptions::group_pattern>(),
           "Group by what this matches",
           "It is matched in the `--group-by` field, or else in the text. If the pattern has "
           "captures, the key is those, joined by spaces. Records without a key are left out, with "
           "a warning."},
      }};
  return group;
}

}  // namespace tfidf
