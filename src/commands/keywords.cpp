#include "analyses/keywords/keywords.hpp"

#include <fmt/format.h>

#include <optional>
#include <string>
#include <vector>

#include "commands/common/command.hpp"
#include "commands/common/invocation.hpp"
#include "commands/common/shared_options.hpp"
#include "input/times/time_format.hpp"
#include "input/times/time_windows.hpp"
#include "options/table/binding.hpp"
#include "output/cells/counted.hpp"
#include "output/listings/presentation.hpp"

namespace tfidf {

template <>
inline constexpr auto value_names<KeywordScore> = name_list("log-likelihood", "c-tf-idf");
template <>
inline constexpr auto value_names<Against> = name_list("rest", "past");

namespace {

void read_window_length(std::string_view text, std::optional<std::int64_t>& seconds) {
  seconds = parse_duration(text);
  if (!seconds) {
    fail<UsageError>("expected a whole number and s, m, h, d or w, such as 5m; at most a century");
  }
}

void check_keywords(Arguments& arguments) {
  const Grouping& grouping = arguments.get<Grouping>();
  const KeywordRequest& request = arguments.get<KeywordRequest>();
  if (request.top == 0) fail<UsageError>("--top must be at least 1");
  require(arguments, grouping.is_set() || arguments.has("model"),
          "needs something to compare: --group-by, --group-pattern, --every or --model");
  if (arguments.has("model") && arguments.has("against")) {
    fail<UsageError>("--against and --model both say what the rest is; remove one of them");
  }
  // Limits count the input's records, and a term that all of those hold may be its best keyword.
  WeightOptions& weights = arguments.options.weights;
  if (arguments.has("model") && !weights.max_df) weights.max_df = 1.0;
  if (grouping.window_seconds && (grouping.pattern || !grouping.fields.empty())) {
    fail<UsageError>("--every and {} both make groups; remove one, or choose a group with --where",
                     grouping.pattern ? "--group-pattern" : "--group-by");
  }
  const char* const about_time = request.against == Against::past ? "--against past"
                                 : grouping.time_field            ? "--time"
                                 : grouping.time_format           ? "--time-format"
                                                                  : nullptr;
  if (about_time != nullptr && !grouping.window_seconds) {
    fail<UsageError>("{} needs windows of time; add --every, such as --every 1d", about_time);
  }
  if (grouping.time_format) {
    [[maybe_unused]] const TimeFormat checked(*grouping.time_format);
  }
}

enum Column {
  group_column,
  term_column,
  score_column,
  count_column,
  size_column,
  rest_count_column,
  rest_size_column
};

/// The part of `2026-03-02T14:05:00Z` that tells windows of this length apart.
std::string window_tick(std::string_view start, std::int64_t seconds) {
  constexpr std::int64_t minute = 60;
  constexpr std::int64_t day = 86'400;
  const std::size_t time = start.find('T');
  if (seconds % day == 0) return std::string(start.substr(0, time));
  if (seconds % minute != 0) return std::string(start.substr(time + 1, 8));
  return fmt::format("{} {}", start.substr(time - 5, 5), start.substr(time + 1, 5));
}

Presentation present_keywords(const KeywordRequest& request) {
  const std::optional<std::int64_t> window = request.grouping.window_seconds;
  const std::string_view group = window ? "window" : "group";
  const bool is_rising = request.against == Against::past;
  const std::string_view rest = request.model != nullptr ? "in the model"
                                : is_rising              ? "before"
                                                         : "in the rest";
  const auto heading = [window, rest](ListingRow row) {
    const std::string_view name = text_in(row[group_column]);
    return GroupHeading{
        std::string(name),
        fmt::format("{}, against {} {}",
                    counted(std::get<std::uint64_t>(row[size_column]), "record"),
                    with_commas(std::get<std::uint64_t>(row[rest_size_column])), rest),
        window ? window_tick(name, *window) : ""};
  };
  return {
      .title =
          is_rising ? "Words that are rising" : fmt::format("Words that set each {} apart", group),
      .explanation =
          fmt::format("These terms are commoner in their {0} than in {1}. Count is how many of the "
                      "{0}’s records hold the term, and rest count "
                      "how many of the others. Each {0}’s bars are scaled to its best score.",
                      group,
                      request.model != nullptr ? "the model"
                      : is_rising              ? "the earlier ones"
                                               : "the rest"),
      .formula =
          request.score == KeywordScore::c_tf_idf
              ? "score = (c / L) ln(1 + A / f), where the term is c of the group’s L terms and "
                "occurs f times in all, and A is the mean of L."
              : "score = G² = 2 Σ O ln(O / E), over the four cells of (group, rest) by (holds the "
                "term, does not). By chance alone, about one score in a thousand passes 10.83.",
      .row_noun = "keyword",
      .group_noun = group,
      .input_noun = "record",
      .group_columns = {group_column, size_column, rest_size_column},
      .heading = heading,
      .rank_by = window ? score_column : size_column,
      .heat_map_by = window ? std::optional<std::size_t>(term_column) : std::nullopt};
}

Listing keywords_listing(const Walk<Parts<Keyword>>& found) {
  using Kind = ListingColumn::Kind;
  Listing listing{{{"group", Kind::name},
                   {"term", Kind::name},
                   {"score", Kind::score},
                   {"count", Kind::integer},
                   {"size", Kind::integer},
                   {"rest_count", Kind::integer},
                   {"rest_size", Kind::integer}}};
  listing.set_parts(found, [](std::vector<ListingValue>& values, const Keyword& row) {
    values = {row.group, row.term, row.score, row.count, row.size, row.rest_count, row.rest_size};
  });
  return listing;
}

void run_keywords(Invocation& call) {
  KeywordRequest request = call.arguments.get<KeywordRequest>();
  request.grouping = call.arguments.get<Grouping>();
  request.model = call.model.get();
  find_keywords(call.job, call.documents, request, [&](const Walk<Parts<Keyword>>& found) {
    Listing listing = keywords_listing(found);
    listing.present = [&] { return present_keywords(request); };
    call.write(listing);
  });
}

}  // namespace

Command keywords_command() {
  return {
      .name = "keywords",
      .synopsis = "tfidf keywords [FILE...]",
      .summary = "show the words that set each group or time window apart",
      .details =
          "Each line has the group, a term, its score, and the counts behind that: `count` of the "
          "group's `size` records hold the term, and `rest_count` of `rest_size` others. Only "
          "terms that are commoner in the group are listed. The limits on terms count records, "
          "and blank records are not counted.",
      .examples = {{"What each airline's customers talk about",
                    "tfidf keywords -t tweets --group-by airline tweets.csv"},
                   {"What is rising in a log",
                    "tfidf keywords -t logs --every 5m --against past app.log"}},
      .essentials = {"group-by", "every", "against", "model", "top", "field", "tokenizer",
                     "output"},
      .shared = {{document_options, term_options, limit_options, output_options}, {"model"}},
      .tolerated = {.names = {"id", "first-id"}},
      .own = {{"group-by", 0, "NAME", into<&Grouping::fields>(),
               "Group the records by this field's value",
               "The values of several fields are joined by spaces. Groups are listed in the order "
               "in which they first appear."},
              {"group-pattern", 0, "REGEX", into<&Grouping::pattern>(),
               "Group by what this matches in the `--group-by` fields, or else in the text",
               "If the pattern has captures, the key is those, joined by spaces."},
              {"every", 0, "LENGTH", into<&Grouping::window_seconds, read_window_length>(),
               "Group by windows of time, such as `30s`, `5m`, `6h`, `1d` or `1w`",
               "They are aligned to midnight, and weeks to Monday, in the zone that `$TZ` names or "
               "else in UTC. Each is named by its start."},
              {"time", 0, "FIELD", into<&Grouping::time_field>(), "The field that holds the time",
               "The default is the first that exists of `created_at`, `created_utc`, `createdAt`, "
               "`timestamp`, `@timestamp`, `time`, `ts`, `date` and `__REALTIME_TIMESTAMP`. For "
               "lines, it is the first time in the line."},
              {"time-format", 0, "FORMAT", into<&Grouping::time_format>(),
               "The form of the times in `strptime` codes, such as `%d/%m/%Y`",
               "It is not needed for ISO 8601, epoch numbers, or the forms of Twitter, mail, "
               "Apache and syslog."},
              {"against", 0, "WHAT", into<&KeywordRequest::against>(),
               "Compare with all other records, or with the earlier windows (default `rest`)"},
              {"score", 0, "NAME", into<&KeywordRequest::score>(),
               "How terms are ranked (default `log-likelihood`)"},
              {"top", 'k', "K", into<&KeywordRequest::top>(),
               "Show this many terms of each group (default 10)"},
              reworded("model", "Compare each group with this model, from `fit` or `merge`")},
      .check = check_keywords,
      .run = run_keywords,
  };
}

}  // namespace tfidf
