// `patterns`: the kinds of lines in a log. docs/logs.md gives the method.

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "analyses/patterns/baseline.hpp"
#include "analyses/patterns/kind_text.hpp"
#include "analyses/patterns/line_values.hpp"
#include "analyses/patterns/log_input.hpp"
#include "analyses/patterns/log_options.hpp"
#include "analyses/patterns/overview.hpp"
#include "analyses/patterns/saving.hpp"
#include "analyses/patterns/value_counter.hpp"
#include "output/cells/counted.hpp"
#include "output/io/output_file.hpp"
#include "support/text.hpp"
#include "support/top_k.hpp"

namespace tfidf {
namespace {

constexpr std::uint64_t usual_patterns_in_table = 40;

bool is_shown_sooner(const ChosenKind& one, const ChosenKind& other) {
  // Below warnings, the level says less than the count does.
  const auto rank = [](const ChosenKind& chosen) {
    return std::pair(std::max(chosen.kind.urgency(), Severity::none), ~chosen.pattern);
  };
  return rank(one) > rank(other);
}

/// Answers for the kinds that a finder has found.
class PatternAnswers {
 public:
  PatternAnswers(Job& job, const Request& request, KindFinder& finder)
      : job_(job),
        request_(request),
        options_(request.values.get<PatternsOptions>()),
        finder_(finder),
        memory_(finder.spare_memory().split(1, 3)),
        ranking_(job, finder.kinds(), memory_[0], memory_[1]),
        wanted_(options_.pattern) {
    std::ranges::sort(wanted_);
    wanted_.erase(std::unique(wanted_.begin(), wanted_.end()), wanted_.end());
    if (wanted_.empty() || wanted_.back() <= ranking_.size()) return;
    fail("--pattern {}: the log has only {}", wanted_.back(), counted(ranking_.size(), "pattern"));
  }

  /// The user has probably taken the numbers from a run without the filter.
  void note_renumbering() const {
    if (!chooses_records(job_.settings.input)) return;
    Buffer<char> scratch;
    for (const std::uint64_t number : wanted_) {
      const std::string spelled = ranking_.kind(number, scratch).line_template.spell();
      job_.warn(
          fmt::format("patterns are numbered after --where, --since and --until, so {} is: {}",
                      number, printable(shortened(spelled, 200))));
    }
  }

  void save(const WriteBytes& write) { save_baseline(job_, finder_, ranking_, memory_[1], write); }

  void list_kinds() {
    Listing listing = request_.shown.listing({{"pattern", Kind::integer},
                                              {"count", Kind::integer},
                                              {"doc", Kind::document},
                                              {"template", Kind::text},
                                              {"level", Kind::name},
                                              {"first", Kind::name},
                                              {"last", Kind::name}});
    listing.log_overview = [&](Medium medium) { return overview(medium); };
    listing.rows = [&](const Visitor<ListingRow>& visit) {
      const TimeZone zone;
      std::vector<ListingValue> values;
      ranking_.walk([&](std::uint64_t number, const LineKind& kind) {
        if (!is_listed(number)) return;
        const ShownDocument line = finder_.first_line(kind.new_lines.first).document;
        const TimeSpan& times = kind.new_lines.times;
        const std::string first = times.empty() ? "" : zone.to_iso(times.first);
        const std::string last = times.empty() ? "" : zone.to_iso(times.last);
        visit(request_.shown.row(
            values,
            {number, kind.count(), line.listed_id(), kind.line_template.spell(),
             listed_level(kind.severity()), text_or_missing(first), text_or_missing(last)},
            line));
      });
    };
    request_.answer(listing);
  }

  void list_values() {
    Buffer<char> scratch;
    const auto [for_listed, for_counting] = memory_[1].split(1, 5);
    SpillList listed(for_listed, job_.temp);
    ValueCounter counter(job_, for_counting);
    LineValues values(finder_, [&](std::uint64_t kind) {
      return ranking_.kind(ranking_.number_of(kind, scratch), scratch).line_template;
    });
    finder_.walk_lines([&](const SortedLine& line) {
      const std::uint64_t number = ranking_.number_of(line.kind, scratch);
      if (is_listed(number)) counter.add(number, values.of(line));
    });
    counter.finish([&](const ValueCount& one) {
      scratch.clear();
      for (const std::uint64_t number : {one.pattern, one.position, one.count})
        put_varint(scratch, number);
      scratch.append(one.value);
      listed.add(scratch.view());
    });
    listed.flush();
    if (listed.size() == 0 && job_.advise) job_.advise("nothing varies, so there are no values");

    Listing listing{{{"pattern", Kind::integer},
                     {"position", Kind::integer},
                     {"value", Kind::text},
                     {"count", Kind::integer}}};
    listing.present = [&] { return present_values(); };
    listing.rows = [&](const Visitor<ListingRow>& visit) {
      listed.for_each([&](std::string_view bytes) {
        Unpacker in(bytes);
        const std::array numbers{in.varint(), in.varint(), in.varint()};
        visit(std::array<ListingValue, 4>{numbers[0], numbers[1], in.rest(), numbers[2]});
      });
    };
    request_.answer(listing);
  }

  void list_assignments() {
    const auto assignments = [&](const Visitor<ListingRow>& visit) {
      Buffer<char> scratch;
      finder_.walk_lines([&](const SortedLine& line) {
        const std::uint64_t number = ranking_.number_of(line.kind, scratch);
        if (is_wanted(number))
          visit(std::array<ListingValue, 2>{line.document.listed_id(), number});
      });
    };
    request_.assignments({{{"doc", Kind::document}, {"pattern", Kind::integer}}, assignments});
  }

 private:
  /// By --pattern.
  bool is_wanted(std::uint64_t number) const {
    return wanted_.empty() || std::ranges::binary_search(wanted_, number);
  }

  /// By --pattern, and then by --top.
  bool is_listed(std::uint64_t number) const {
    if (wanted_.empty()) return number <= options_.top;
    return is_wanted(number) && (options_.top >= wanted_.size() || number < wanted_[options_.top]);
  }

  LogOverview overview(Medium medium) {
    const bool is_usual = options_.top == all_results && medium == Medium::table && wanted_.empty();
    TopK<ChosenKind, is_shown_sooner> best(is_usual ? usual_patterns_in_table
                                                    : std::min(options_.top, most_shown_kinds));
    KindCount rest;
    std::uint64_t rest_records = 0;
    ranking_.walk([&](std::uint64_t number, const LineKind& kind) {
      rest.add(kind);
      rest_records += kind.count();
      if (is_wanted(number)) best.offer({kind, number});
    });
    std::vector<ChosenSection> sections;
    if (rest.kinds() > 0) sections.emplace_back();
    for (const ChosenKind& chosen : best.sort()) {
      sections.back().kinds.push_back(chosen);
      rest.remove(chosen.kind);
      rest_records -= chosen.kind.count();
    }
    LogOverview log =
        overview_of(job_, finder_, request_.shown, sections, Comparison::none, medium, memory_[1]);
    log.title = "The kinds of lines";
    log.explanation =
        "A pattern is what one print statement writes, with <*> for what varies. Errors come "
        "first. Open a pattern for its first line and its values.";
    if (rest.kinds() > 0) {
      log.conclusion = fmt::format(
          "Not shown: {} with {}; {}.", rest.describe(""), counted(rest_records, "record"),
          !wanted_.empty()                         ? "-O records gives a pattern's lines"
          : best.items().size() < most_shown_kinds ? "-k shows more, and -O tsv all"
                                                   : "-O tsv shows all");
    }
    return log;
  }

  Presentation present_values() const {
    enum Column { pattern_column, position_column, value_column, count_column };
    const auto heading = [this](ListingRow row) {
      const auto number = std::get<std::uint64_t>(row[pattern_column]);
      const auto position = std::get<std::uint64_t>(row[position_column]);
      Buffer<char> scratch;
      const LineKind kind = ranking_.kind(number, scratch);
      const std::vector<std::string> parts = kind.line_template.constant_parts();
      std::size_t at = (position - 1) * variable_spelling.size();
      for (std::size_t index = 0; index < position; ++index) at += parts[index].size();
      return GroupHeading{
          .title = fmt::format("Pattern {}, position {}", number, position),
          .note = counted(kind.count(), "line"),
          .text = Passage::of(kind.line_template.spell(), {{at, at + variable_spelling.size()}})};
    };
    return {.title = "The values in each kind of line",
            .explanation = "The ten commonest values of each <*> in a pattern.",
            .row_noun = "value",
            .group_noun = "position",
            .input_noun = "line",
            .group_columns = {pattern_column, position_column},
            .heading = heading,
            .bars = {count_column},
            .is_log = true};
  }

  Job& job_;
  const Request& request_;
  const PatternsOptions& options_;
  KindFinder& finder_;
  std::array<Budget, 2> memory_;  ///< for the ranking, and for one answer at a time
  KindRanking ranking_;
  std::vector<std::uint64_t> wanted_;  ///< sorted
};

/// In `--save *.log`, with the baseline's name forgotten, the target is a log.
void check_baseline_target(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (path == "-" || error || size == 0 || is_baseline_file(path)) return;
  fail<UsageError>(
      "--save {}: this would replace a file that is no baseline; choose another path, or remove it",
      printable(path));
}

void run_patterns(Job& job, const Request& request) {
  const auto& options = request.values.get<PatternsOptions>();
  warn_of_unused_term_options(job, request, "patterns");
  if (options.values && !request.shown.columns().empty()) {
    fail<UsageError>("a row of --values stands for many lines, so it cannot take --show");
  }
  LogInput input(job, request);
  if (const auto path = input.any_baseline(); path && (options.values || request.assignments)) {
    fail<UsageError>("{}: a baseline has no lines for {}; give the logs themselves",
                     printable(*path), options.values ? "--values" : "--assignments");
  }
  const DocumentSource& source = request.sources.front();
  std::optional<OutputFile> target;
  if (options.save) check_baseline_target(*options.save);
  if (options.save && !request.save)
    target.emplace(open_compressed_by_name(*options.save, "--save"));

  KindFinder finder(job, input.plan(),
                    options.values || request.is_for_people ? LineDetail::values
                    : request.assignments                   ? LineDetail::names
                                                            : LineDetail::none);
  const Naming naming = names_file_and_line(source) ? Naming::file_and_line : Naming::number;
  input.read(0, input.reading(0, naming), finder);
  finder.find_kinds();
  PatternAnswers answers(job, request, finder);

  job.monitor.phase = Phase::writing;
  const StageTimer timer(job.monitor, "write");
  answers.note_renumbering();
  if (request.save) answers.save(request.save);
  if (target) answers.save([&](std::string_view bytes) { target->write(bytes); });
  if (options.values) {
    answers.list_values();
  } else {
    answers.list_kinds();
  }
  if (request.assignments) answers.list_assignments();
  if (target) target->commit();
}

void read_pattern_number(std::string_view text, std::vector<std::uint64_t>& numbers) {
  read_argument(text, numbers.emplace_back());
}

void check_patterns_options(OptionValues& values, bool /*has_model*/) {
  const auto& options = values.get<PatternsOptions>();
  check_top(options.top);
  if (std::ranges::count(options.pattern, 0) > 0) fail<UsageError>("--pattern counts from 1");
}

std::vector<Option> patterns_options() {
  Binding pattern = into<&PatternsOptions::pattern, read_pattern_number>();
  pattern.repeatable = true;
  Binding save = into<&PatternsOptions::save>();
  save.file = FileUse::written;
  return {{"top", 'k', "K", into<&PatternsOptions::top>(), "Show only this many patterns"},
          {"pattern", 0, "N", pattern, "Show only the pattern with this number",
           "With `-O records`, write its records as they came. A number holds only for the same "
           "input and filters."},
          {"values", 0, "", into<&PatternsOptions::values>(),
           "Instead list the ten commonest values of each `<*>`"},
          {"save", 0, "FILE", save,
           "Also write a baseline, which `patterns` and `diff` take in place of the logs"}};
}

}  // namespace

const Analysis& patterns_analysis() {
  static const Analysis analysis = with_log_options({
      .name = "patterns",
      .own = patterns_options(),
      .check = check_patterns_options,
      .run = run_patterns,
  });
  return analysis;
}

}  // namespace tfidf
