// `keywords`: the terms that set each group of records apart from the rest.
#include <chrono>
#include <optional>
#include <string>

#include "analyses/analysis.hpp"
#include "analyses/keywords/keyword_finder.hpp"
#include "analyses/keywords/keywords_purpose.hpp"
#include "output/cells/counted.hpp"
#include "text/marks/term_marker.hpp"
#include "times/time_windows.hpp"

namespace tfidf {

template <>
inline constexpr auto value_names<KeywordScore> = name_list("log-likelihood", "c-tf-idf");
template <>
inline constexpr auto value_names<Against> = name_list("rest", "past");

namespace {

void read_window_length(std::string_view text, std::optional<WindowLength>& length) {
  length = parse_window_length(text);
  if (!length) {
    fail<UsageError>(
        "expected a whole number and s, m, h, d, w, mo or y, such as 5m; at most a century");
  }
}

void check_keywords(OptionValues& values, bool has_model) {
  const auto& own = values.get<KeywordsOptions>();
  check_top(own.top);
  const bool has_keys = own.group_pattern || !own.group_by.empty();
  if (!has_keys && !own.every && !has_model) {
    fail<UsageError>(
        "keywords needs something to compare: --group-by, --group-pattern, --every or --model");
  }
  if (has_model && own.against) {
    fail<UsageError>("--against and --model both say what the rest is; remove one of them");
  }
  // The model's --max-df is not inherited. It would apply to the input's records, and a term that
  // all of those hold may be the best keyword.
  WeightOptions& weights = values.options.weights;
  if (has_model && !weights.max_df) weights.max_df = 1.0;
  if (own.every && !is_valid_length(*own.every)) {
    fail<UsageError>("--every must be from a second to a century");
  }
  if (own.every && has_keys) {
    fail<UsageError>("--every and {} both make groups; remove one, or choose a group with --where",
                     own.group_pattern ? "--group-pattern" : "--group-by");
  }
  if (own.against == Against::past && !own.every) {
    fail<UsageError>("--against past needs windows of time; add --every, such as --every 1d");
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
std::string window_tick(std::string_view start, WindowLength length) {
  constexpr std::int64_t minute = 60;
  constexpr std::int64_t day = 86'400;
  const std::size_t time = start.find('T');
  const std::int64_t seconds = length.seconds().count();
  if (seconds == 0) return std::string(start.substr(0, length.months().count() % 12 == 0 ? 4 : 7));
  if (seconds % day == 0) return std::string(start.substr(0, time));
  if (seconds % minute != 0) return std::string(start.substr(time + 1, 8));
  return fmt::format("{} {}", start.substr(time - 5, 5), start.substr(time + 1, 5));
}

Presentation present_keywords(const KeywordsOptions& own, bool has_model) {
  const std::optional<WindowLength> window = own.every;
  const std::string_view group = window ? "window" : "group";
  const bool is_rising = own.against == Against::past;
  const std::string_view rest = has_model ? "in the model" : is_rising ? "before" : "in the rest";
  const auto heading = [rest](ListingRow row) {
    const std::string_view name = text_in(row[group_column]);
    return GroupHeading{
        std::string(name),
        fmt::format("{}, against {} {}",
                    counted(std::get<std::uint64_t>(row[size_column]), "record"),
                    with_commas(std::get<std::uint64_t>(row[rest_size_column])), rest)};
  };
  return {
      .title =
          is_rising ? "Words that are rising" : fmt::format("Words that set each {} apart", group),
      .explanation =
          fmt::format("These terms are commoner in their {0} than in {1}. Count is how many of the "
                      "{0}’s records hold the term, and rest count "
                      "how many of the others. Each {0}’s bars are scaled to its best score.",
                      group,
                      has_model   ? "the model"
                      : is_rising ? "the earlier ones"
                                  : "the rest"),
      .formula =
          own.score == KeywordScore::c_tf_idf
              ? "score = (c / L) ln(1 + A / f), where the term is c of the group’s L terms and "
                "occurs f times in all, and A is the mean of L."
              : "score = G² = 2 Σ O ln(O / E), over the four cells of (group, rest) by (holds the "
                "term, does not). By chance alone, about one score in a thousand passes 10.83.",
      .row_noun = "keyword",
      .group_noun = group,
      .input_noun = "record",
      .group_columns = {group_column, size_column, rest_size_column},
      .heading = heading,
      .rank_by = window ? score_column : size_column};
}

/// Marks each keyword in its records. A report also gets more of those, and the heat map.
void add_records(Presentation& presentation, KeywordFinder& finder, const Settings& settings,
                 const Request& request) {
  const auto marker = std::make_shared<TermMarker>(settings.terms);
  const auto marks_in = [marker](ListingRow row, std::string_view text) {
    return marker->find(text, {std::string(text_in(row[term_column]))});
  };
  presentation.marks = [marks_in](ListingRow row, std::size_t column) {
    return marks_in(row, text_in(row[column]));
  };
  if (!request.values.get<KeywordsPurpose>().is_for_report) return;
  presentation.explanation += " A term opens to a few typical records that hold it.";
  presentation.examples = [&finder, marks_in](ListingRow row) {
    constexpr std::size_t most_characters = 300;
    std::vector<Passage> examples;
    finder.for_each_example([&](std::string_view text) {
      examples.push_back(Passage::of(text, marks_in(row, text), most_characters));
    });
    return examples;
  };
  const std::optional<WindowLength> window = request.values.get<KeywordsOptions>().every;
  if (!window) return;
  presentation.heat_map = [&finder, length = *window] {
    HeatMap map = finder.heat_map();
    for (HeatMap::Column& column : map.columns) column.tick = window_tick(column.title, length);
    return map;
  };
}

void run_keywords(Job& job, const Request& request) {
  const auto& own = request.values.get<KeywordsOptions>();
  KeywordFinder finder(job, request);
  job.monitor.phase = Phase::writing;
  const StageTimer timer(job.monitor, "write");
  Listing listing = request.shown.listing({{"group", Kind::name},
                                           {"term", Kind::name},
                                           {"score", Kind::score},
                                           {"count", Kind::integer},
                                           {"size", Kind::integer},
                                           {"rest_count", Kind::integer},
                                           {"rest_size", Kind::integer}});
  finder.set_rows(listing);
  listing.present = [&] {
    Presentation presentation = present_keywords(own, request.model != nullptr);
    add_records(presentation, finder, job.settings, request);
    return presentation;
  };
  request.answer(listing);
}

}  // namespace

const Analysis& keywords_analysis() {
  static const Analysis analysis{
      .name = "keywords",
      .shared = SharedOptions{{document_options, term_options, limit_options}},
      .own = {{"group-by", 0, "NAME", into<&KeywordsOptions::group_by>(),
               "Group the records by this field's value",
               "The values of several fields are joined by spaces. Groups are listed in the order "
               "in which they first appear."},
              {"group-pattern", 0, "REGEX", into<&KeywordsOptions::group_pattern>(),
               "Group by what this matches in the `--group-by` fields, or else in the text",
               "If the pattern has captures, the key is those, joined by spaces."},
              {"every", 0, "LENGTH", into<&KeywordsOptions::every, read_window_length>(),
               "Group by windows of time, such as `30s`, `5m`, `6h`, `1d`, `1w`, `1mo` or `1y`",
               "They are aligned to midnight, and weeks to Monday, in the zone that `$TZ` names or "
               "else in UTC. Each is named by its start."},
              {"against", 0, "WHAT", into<&KeywordsOptions::against>(),
               "Compare with all other records, or with the earlier windows (default `rest`)"},
              {"score", 0, "NAME", into<&KeywordsOptions::score>(),
               "How terms are ranked (default `log-likelihood`)"},
              {"top", 'k', "K", into<&KeywordsOptions::top>(),
               "Show this many terms of each group (default 10)"}},
      .defaults = {.tokenizer = Tokenizer::tweets,
                   .auto_stop_words = true,
                   .log = LogDefault::if_recognised},
      .check = check_keywords,
      .run = run_keywords,
  };
  return analysis;
}

}  // namespace tfidf
