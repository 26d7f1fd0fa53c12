// `diff`: what changed between the kinds of lines in two logs. docs/logs.md gives the method.
#include <array>

#include "analyses/patterns/changes.hpp"
#include "analyses/patterns/kind_text.hpp"
#include "analyses/patterns/log_input.hpp"
#include "analyses/patterns/log_options.hpp"
#include "analyses/patterns/novelty.hpp"
#include "analyses/patterns/trace_digest.hpp"
#include "output/cells/counted.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

Naming naming_of(const DocumentSource& source) {
  if (names_file_and_line(source)) return Naming::file_and_line;
  return source.allows_line_names ? Naming::line : Naming::number;
}

Listing change_listing(const ShownFields& shown) {
  return shown.listing({{"change", Kind::name},
                        {"old_count", Kind::integer},
                        {"new_count", Kind::integer},
                        {"doc", Kind::document},
                        {"text", Kind::text},
                        {"level", Kind::name}});
}

void read_old_logs(LogInput& input, const Request& request, KindFinder& finder) {
  LogReading reading = input.reading(0, naming_of(request.sources.front()));
  reading.is_old = true;
  input.read(0, reading, finder);
}

void read_around_time(Job& job, LogInput& input, const Request& request, KindFinder& finder) {
  if (const auto path = input.any_baseline()) {
    fail<UsageError>(
        "{}: a baseline has no lines for --at to divide; name it as the old log instead",
        printable(*path));
  }
  LogReading reading = input.reading(0, naming_of(request.sources.front()));
  reading.new_times.emplace(request.values.get<DiffOptions>().at, std::nullopt);
  const std::uint64_t timeless = input.read(0, reading, finder);
  if (timeless > 0 && finder.line_count() == 0) {
    fail(
        "--at: no record has a time; choose its field with --time, or give its form with "
        "--time-format");
  }
  if (timeless > 0)
    job.warn(fmt::format("--at left out {} with no time", counted(timeless, "record")));
}

/// A time beside the log is more likely in the wrong zone than meant.
void warn_of_empty_side(Job& job, const KindFinder& finder) {
  LineKind all;
  finder.kinds()([&](const LineKind& kind) {
    all.old_lines.add(kind.old_lines);
    all.new_lines.add(kind.new_lines);
  });
  if ((all.old_lines.count == 0) == (all.new_lines.count == 0)) return;
  const TimeZone zone;
  job.warn(fmt::format("no record lies {} the time of --at; the log runs from {} to {}",
                       all.old_lines.count == 0 ? "before" : "after",
                       zone.to_iso(all.shown_lines().times.first),
                       zone.to_iso(all.shown_lines().times.last)));
}

/// A table has room only for the start of a text, so a trace is reduced to what went wrong.
std::string text_for_people(std::string_view record, TraceDigester& digester) {
  constexpr std::size_t longest_part = 300;
  std::string text = uncoloured(record);
  const std::size_t size = text.size();
  text.append(padding, '\0');
  const TraceDigest* const trace = digester.digest({text.data(), size});
  if (trace == nullptr) return text.substr(0, size);
  std::string brief = shortened(trace->head.substr(0, trace->head.find('\n')), longest_part);
  if (!trace->exception.empty()) brief.append(" — ").append(trace->exception);
  if (!trace->message.empty()) brief.append(": ").append(shortened(trace->message, longest_part));
  return brief.append(" — at ").append(trace->frame);
}

void follow_new_log(Job& job, LogInput& input, const Request& request) {
  KindFinder finder(job, input.plan(), LineDetail::none);
  read_old_logs(input, request, finder);
  if (!input.has_only_logs(1)) fail<UsageError>("--follow reads a log, and not a baseline");
  finder.find_kinds_against_old();
  Novelty novelty(finder);
  Listing listing = change_listing(request.shown);
  listing.live = true;
  listing.rows = [&](const Visitor<ListingRow>& visit) {
    std::vector<ListingValue> values;
    TraceDigester digester;
    const auto report_new_kinds = [&](MaskedBatch& batch) {
      for (std::size_t index = 0; index < batch.size(); ++index) {
        const EntryKey key(batch.key(index).view());
        if (!novelty.is_first_of_new_kind(key.line_template())) continue;
        const ShownDocument line = ShownDocument::from(batch.first_line(index));
        const std::string plain = request.is_for_people ? text_for_people(line.text, digester) : "";
        visit(request.shown.row(values,
                                {name_of(Change::appeared), std::uint64_t{0}, std::uint64_t{1},
                                 line.listed_id(), request.is_for_people ? plain : line.text,
                                 listed_level(key.tag.record_class.severity)},
                                line));
      }
    };
    scan_masked_lines(job, input.plan(), input.reader_for(1),
                      {finder.mask_rules(), input.reading(1, naming_of(request.sources.back())),
                       LineDetail::none, report_new_kinds});
  };
  request.answer(listing);
}

void describe_changes(LogOverview& log) {
  log.title = "What changed in the log";
  log.explanation =
      "Lines that differ only in values such as times and ids are one kind, with <*> for what "
      "varies. Errors come first, with the new lines around them. Open a kind for its first line "
      "and its values.";
  log.formula =
      "A kind is more or fewer if its rate changed at least threefold against that of the median "
      "harmless kind, and G² ≥ 19.5, which chance reaches once in 100,000 times.";
}

void run_diff(Job& job, const Request& request) {
  const auto& options = request.values.get<DiffOptions>();
  if (request.sources.size() != (options.at ? 1 : 2)) {
    fail<UsageError>("diff takes an old log and a new one, or one log and --at");
  }
  warn_of_unused_term_options(job, request, "diff");
  LogInput input(job, request);
  if (options.follow) return follow_new_log(job, input, request);

  KindFinder finder(job, input.plan(),
                    request.is_for_people ? LineDetail::values : LineDetail::none);
  if (options.at) {
    read_around_time(job, input, request, finder);
  } else {
    read_old_logs(input, request, finder);
    const std::uint64_t old_lines = finder.line_count();
    input.read(1, input.reading(1, naming_of(request.sources.back())), finder);
    if (finder.line_count() == old_lines && input.has_only_logs(1) &&
        !chooses_records(job.settings.input)) {
      job.warn("the new log is empty; has its writer stopped?");
    }
  }
  finder.find_kinds_against_old();
  if (options.at) warn_of_empty_side(job, finder);

  const StageTimer timer(job.monitor, "compare");
  const std::array<Budget, 2> memory = finder.spare_memory().split(1, 3);
  const bool severe_first = options.top != all_results && !request.is_for_people;
  const Changes changes(job, finder, severe_first, memory[0], memory[1]);

  job.monitor.phase = Phase::writing;
  Listing listing = change_listing(request.shown);
  listing.rows = [&](const Visitor<ListingRow>& visit) {
    std::vector<ListingValue> values;
    std::array<std::uint64_t, 4> listed{};
    changes.walk([&](Change change, const LineKind& kind) {
      if (!request.is_for_people && listed[static_cast<std::size_t>(change)]++ >= options.top)
        return;
      const ShownDocument line = finder.first_line(kind.shown_lines().first).document;
      visit(request.shown.row(values,
                              {name_of(change), kind.old_lines.count, kind.new_lines.count,
                               line.listed_id(), line.text, listed_level(kind.severity())},
                              line));
    });
  };
  listing.log_overview = [&](Medium medium) {
    const ChosenChanges chosen(changes, finder, options.top, medium);
    LogOverview log = overview_of(job, finder, request.shown, chosen.sections,
                                  options.at ? Comparison::one_log_at_time : Comparison::two_logs,
                                  medium, memory[1]);
    describe_changes(log);
    log.conclusion = chosen.conclusion;
    return log;
  };
  request.answer(listing);
}

void check_diff_options(OptionValues& values, bool /*has_model*/) {
  const auto& options = values.get<DiffOptions>();
  check_top(options.top);
  if (options.at) parse_moment("--at", *options.at);
  if (options.follow && (options.at || options.top != all_results)) {
    fail<UsageError>(
        "--follow reports each new kind as it comes, so it takes neither --at nor --top");
  }
}

}  // namespace

const Analysis& diff_analysis() {
  static const Analysis analysis = with_log_options({
      .name = "diff",
      .own = {{"at", 0, "TIME", into<&DiffOptions::at>(),
               "Compare one log before and from this time"},
              {"top", 'k', "K", into<&DiffOptions::top>(),
               "Show at most this many kinds of each change, the most severe first"}},
      .check = check_diff_options,
      .run = run_diff,
  });
  return analysis;
}

}  // namespace tfidf
