#include "analyses/patterns/overview.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "analyses/patterns/kind_text.hpp"
#include "analyses/patterns/line_values.hpp"
#include "analyses/patterns/record_masker.hpp"
#include "analyses/patterns/value_counter.hpp"
#include "input/logs/ascii.hpp"
#include "input/logs/log_level.hpp"
#include "output/cells/counted.hpp"

namespace tfidf {
namespace {

constexpr std::size_t longest_example = 4000;
constexpr std::size_t longest_listed_value = 100;
constexpr std::size_t most_listed_variables = 12;
constexpr std::size_t most_values_of_variable = 5;

void replace_start(Passage& line, std::size_t size, std::string_view other) {
  line.text.replace(0, size, other);
  std::erase_if(line.marks, [&](const TextSpan& mark) { return mark.begin < size; });
  for (TextSpan& mark : line.marks) {
    mark = {mark.begin - size + other.size(), mark.end - size + other.size()};
  }
}

/// The text of a JSON or logfmt record starts with its level, which has a column of its own here.
void drop_leading_level(Passage& line, Severity severity) {
  const std::string level = std::string(name_of(severity)) + ' ';
  if (line.text.starts_with(level)) replace_start(line, level.size(), "");
}

/// Puts `…` for what a logger wrote before the level, if that would push the message out of sight.
/// It stops at a program's tag, such as `sshd[7]:`. A single word stays, since it is the place that
/// a compiler's message is about.
void drop_long_header(Passage& line, Severity severity) {
  constexpr std::size_t longest_shown_header = 32;
  const std::optional<PlacedLevel> level = locate_level(line.text);
  if (!level || severity_of(level->level) != severity) return;
  std::size_t size = line.text.rfind(' ', level->start) + 1;
  for (std::size_t start = 0, end = 0; start < size; start = end + 1) {
    end = line.text.find(' ', start);
    const std::string_view word = std::string_view(line.text).substr(start, end - start);
    if (word.ends_with(':') && ascii::is_letter(word[0])) size = start;
  }
  if (size > longest_shown_header && line.text.find(' ') + 1 < size)
    replace_start(line, size, "… ");
}

class OverviewMaker {
 public:
  OverviewMaker(Job& job, KindFinder& finder, Comparison comparison)
      : job_(job),
        finder_(finder),
        comparison_(comparison),
        times_({job.settings.input.time_format, job.settings.terms.locale}),
        severity_of_kind_(finder.spare_memory().split(1, 31)[0], job.temp) {}

  LogOverview make(const ShownFields& shown, const std::vector<ChosenSection>& sections,
                   Medium medium, Budget memory) {
    count_totals();
    for (const ShownColumn& column : shown.columns()) log_.field_names.push_back(column.name);
    for (const auto& [title, note, kinds] : sections) {
      KindSection& section = log_.sections.emplace_back(KindSection{title, note});
      section.kinds.reserve(kinds.size());
      for (const ChosenKind& chosen : kinds) {
        ShownKind& row = section.kinds.emplace_back(row_for(chosen, shown, medium));
        watched_index_[chosen.kind.index] = watched_.size();
        watched_.push_back({chosen.kind, row, KindText(chosen.kind.line_template)});
      }
    }
    std::optional<ValueCounter> values;
    if (medium == Medium::report) values.emplace(job_, memory);
    read_lines(values);
    for (Watched& one : watched_) {
      one.row.text = one.text.finish(one.kind.shown_lines().count);
      drop_leading_level(one.row.text.front(), one.kind.severity());
    }
    drop_long_headers();
    if (values) list_values(*values);
    return std::move(log_);
  }

 private:
  struct Watched {
    const LineKind& kind;
    ShownKind& row;
    KindText text;
  };

  /// Kinds keep their headers if nothing else tells them apart.
  void drop_long_headers() {
    const auto without_header = [](const Watched& one) {
      Passage line = one.row.text.front();
      drop_long_header(line, one.kind.severity());
      return line;
    };
    std::unordered_map<std::string, int> uses;
    for (const Watched& one : watched_) ++uses[without_header(one).text];
    for (Watched& one : watched_) {
      if (Passage line = without_header(one); uses[line.text] == 1)
        one.row.text.front() = std::move(line);
    }
  }

  void count_totals() {
    std::array<LogTotals, 2> totals{{{"old"}, {comparison_ == Comparison::none ? "" : "new"}}};
    std::array<TimeSpan, 2> spans;
    finder_.kinds()([&](const LineKind& kind) {
      severity_of_kind_.push_back(kind.severity());
      for (const std::size_t side : {0, 1}) {
        const Occurrences& lines = side == 0 ? kind.old_lines : kind.new_lines;
        totals[side].records[static_cast<std::size_t>(kind.severity())] += lines.count;
        spans[side].add(lines.times);
      }
    });
    severity_of_kind_.flush();
    for (const std::size_t side : {0, 1}) {
      whole_span_.add(spans[side]);
      if (spans[side].empty()) continue;
      totals[side].first = times_.zone().to_iso(spans[side].first);
      totals[side].last = times_.zone().to_iso(spans[side].last);
    }
    log_.totals.assign(totals.begin() + (comparison_ == Comparison::none ? 1 : 0), totals.end());
  }

  /// The time of day if the logs lie within one day, and otherwise the date too.
  std::string short_time(std::int64_t instant) {
    constexpr std::size_t year_size = 4;
    constexpr std::size_t date_size = 10;
    const std::string first = times_.zone().to_iso(whole_span_.first);
    const std::string last = times_.zone().to_iso(whole_span_.last);
    std::string time = times_.zone().to_iso(instant).replace(date_size, 1, " ");
    if (first.compare(0, date_size, last, 0, date_size) == 0) return time.substr(date_size + 1, 8);
    if (first.compare(0, year_size, last, 0, year_size) == 0) return time.substr(year_size + 1, 11);
    return time.substr(0, 16);
  }

  ShownKind row_for(const ChosenKind& chosen, const ShownFields& shown, Medium medium) {
    const LineKind& kind = chosen.kind;
    const Occurrences& lines = kind.shown_lines();
    const ShownDocument first = finder_.first_line(lines.first).document;
    ShownKind row{.pattern = chosen.pattern,
                  .severity = kind.severity(),
                  .old_count = kind.old_lines.count,
                  .count = kind.new_lines.count,
                  .line = first.id ? Passage::of(*first.id).text : std::to_string(first.number),
                  .continues_block = chosen.continues_block};
    if (!lines.times.empty()) {
      row.first = short_time(lines.times.first);
      row.last = short_time(lines.times.last);
    }
    for (const ShownColumn& column : shown.columns()) {
      const std::string value = uncoloured(column.value_in(first.text, first.fields).value_or(""));
      row.fields.push_back(Passage::of(value).text);
    }
    if (medium == Medium::report)
      row.example = Passage::of(uncoloured(first.text), {}, longest_example);
    return row;
  }

  bool is_charted(const SortedLine& line) const {
    return !line.is_old || comparison_ == Comparison::one_log_at_time;
  }

  void read_lines(std::optional<ValueCounter>& counter) {
    TimeSpan span;
    std::uint64_t length = 0;
    finder_.walk_lines([&](const SortedLine& line) {
      if (!is_charted(line)) return;
      ++length;
      if (line.instant) span.add({*line.instant, *line.instant});
    });
    label_axis(span, length);

    LineValues values(finder_, [&](std::uint64_t kind) {
      return watched_[watched_index_.at(kind)].kind.line_template;
    });
    Buffer<char> scratch;
    std::uint64_t position = 0;
    finder_.walk_lines([&](const SortedLine& line) {
      const auto found = watched_index_.find(line.kind);
      Watched* const watched = found != watched_index_.end() ? &watched_[found->second] : nullptr;
      if (is_charted(line) && (line.instant || span.seconds() == 0)) {
        const std::size_t parts = RateChart().size();
        const std::size_t part =
            span.seconds() > 0 ? (*line.instant - span.first) * parts / (span.seconds() + 1)
                               : position++ * (parts - 1) / std::max<std::uint64_t>(length - 1, 1);
        ++log_.timeline[static_cast<std::size_t>(severity_of_kind_.get(line.kind, scratch))][part];
        if (watched != nullptr) ++watched->row.chart[part];
      } else if (is_charted(line)) {
        ++log_.uncharted;
      }
      if (watched == nullptr || line.is_old != (watched->kind.new_lines.count == 0)) return;
      const std::span<std::string> own = values.of(line);
      watched->text.add(own, times_);
      if (counter) counter->add(found->second, own);
    });
  }

  void label_axis(const TimeSpan& span, std::uint64_t length) {
    const std::int64_t steps =
        std::min<std::int64_t>(span.seconds() + 1, 4);  // so that no label repeats
    if (span.seconds() > 0) {
      for (std::int64_t step = 0; step <= steps; ++step) {
        log_.axis.push_back(short_time(span.first + (span.seconds() + 1) * step / steps));
      }
    } else if (length > 0) {
      log_.axis = {"first record", "last record"};
    }
  }

  void list_values(ValueCounter& counter) {
    std::pair<std::uint64_t, std::uint64_t> current;
    ShownVariable* variable = nullptr;
    counter.finish([&](const ValueCount& one) {
      if (std::exchange(current, {one.pattern, one.position}) !=
          std::pair(one.pattern, one.position)) {
        Watched& watched = watched_[one.pattern];
        std::vector<ShownVariable>& all = watched.row.variables;
        std::string label = watched.text.label_of(one.position - 1);
        const bool is_listed = !label.empty() && all.size() < most_listed_variables;
        variable = is_listed ? &all.emplace_back(ShownVariable{std::move(label)}) : nullptr;
      }
      if (variable == nullptr || variable->values.size() == most_values_of_variable) return;
      variable->values.push_back({shortened(one.value, longest_listed_value), one.count});
    });
  }

  Job& job_;
  KindFinder& finder_;
  Comparison comparison_;
  TimeReader times_;
  SpillArray<Severity> severity_of_kind_;
  TimeSpan whole_span_;
  LogOverview log_;
  std::vector<Watched> watched_;
  std::unordered_map<std::uint64_t, std::size_t> watched_index_;  ///< by the index of the kind
};

}  // namespace

LogOverview overview_of(Job& job, KindFinder& finder, const ShownFields& shown,
                        const std::vector<ChosenSection>& sections, Comparison comparison,
                        Medium medium, Budget memory) {
  return OverviewMaker(job, finder, comparison).make(shown, sections, medium, memory);
}

std::string KindCount::describe(std::string_view adjective) const {
  std::string text =
      counted(kinds_, adjective.empty() ? "kind" : fmt::format("{} kind", adjective));
  if (errors_ > 0) text += fmt::format(" ({} of them error or fatal)", with_commas(errors_));
  return text;
}

}  // namespace tfidf
