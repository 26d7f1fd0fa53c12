#include "analyses/patterns/changes.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "output/cells/counted.hpp"
#include "support/top_k.hpp"

namespace tfidf {
namespace {

constexpr std::size_t change_count = 4;

// New kinds whose first lines are at most this far apart are one block, such as the output of one
// failed command.
constexpr std::uint64_t widest_gap_in_block = 3;

/// How urgent a kind is. That of a block is the highest of its kinds'.
using Urgency = std::pair<Severity, std::uint64_t>;

struct Candidate {
  LineKind kind;
  std::uint64_t block = 0;
  Urgency block_urgency;

  Urgency urgency() const { return {kind.urgency(), kind.shown_lines().count}; }
  std::uint64_t line() const { return kind.shown_lines().first; }
};

/// Errors are chosen first, and then the lines around them.
bool deserves_row_more(const Candidate& one, const Candidate& other) {
  const auto rank = [](const Candidate& candidate) {
    const Severity severity = candidate.kind.urgency();
    return std::tuple(std::max(severity, Severity::warn), candidate.block_urgency, severity,
                      ~candidate.line());
  };
  return rank(one) > rank(other);
}

/// Chooses among the kinds of one change, which come in order of their lines.
class RowChoice {
 public:
  explicit RowChoice(std::uint64_t rows) : best_(rows), best_of_block_(rows) {}

  /// Without a position, the kind is a block of its own.
  void offer(const LineKind& kind, std::optional<std::uint64_t> position) {
    if (!position || !last_position_ || *position > *last_position_ + widest_gap_in_block)
      end_block();
    last_position_ = position;
    const Candidate candidate{kind, blocks_};
    urgency_ = std::max(urgency_, candidate.urgency());
    best_of_block_.offer(candidate);
  }

  /// The most urgent block comes first, and each is in order of its lines.
  std::vector<ChosenKind> finish() {
    end_block();
    std::ranges::sort(best_.items(), std::greater<>(), [](const Candidate& one) {
      return std::pair(one.block_urgency, ~one.line());
    });
    std::vector<ChosenKind> chosen;
    std::optional<std::uint64_t> block;
    for (Candidate& one : best_.items()) {
      chosen.push_back({std::move(one.kind), 0, std::exchange(block, one.block) == one.block});
    }
    return chosen;
  }

 private:
  void end_block() {
    for (Candidate& one : best_of_block_.items()) {
      one.block_urgency = urgency_;
      best_.offer(one);
    }
    best_of_block_.clear();
    urgency_ = {};
    ++blocks_;
  }

  TopK<Candidate, deserves_row_more> best_;
  TopK<Candidate, deserves_row_more> best_of_block_;
  Urgency urgency_;
  std::uint64_t blocks_ = 0;
  std::optional<std::uint64_t> last_position_;
};

std::uint64_t usual_rows(Change change, Medium medium) {
  constexpr std::array<std::uint64_t, change_count> in_table{25, 10, 5, 5};
  constexpr std::array<std::uint64_t, change_count> in_report{300, 100, 50, 20};
  return (medium == Medium::table ? in_table : in_report)[static_cast<std::size_t>(change)];
}

}  // namespace

std::string_view name_of(Change change) {
  static constexpr std::array<std::string_view, change_count> names{"new", "more", "fewer", "gone"};
  return names[static_cast<std::size_t>(change)];
}

Changes::Changes(Job& job, const KindFinder& finder, bool severe_first, Budget memory,
                 Budget for_sorting)
    : growth_(typical_growth(finder.kinds())), kinds_(memory, job.temp) {
  RecordSorter sorter(for_sorting, job.temp);
  Buffer<char> scratch;
  finder.kinds()([&](const LineKind& kind) {
    check_stop(job.stop);
    const auto change = change_of(kind.old_lines.count, kind.new_lines.count, growth_);
    if (!change) return;
    constexpr int line_bits = 56;
    const std::uint64_t mildness =
        severe_first ? severity_count - 1 - static_cast<std::uint64_t>(kind.severity()) : 0;
    const std::uint64_t group = static_cast<std::uint64_t>(*change) * severity_count + mildness;
    sorter.add({group << line_bits | kind.shown_lines().first, kind.pack(scratch)});
  });
  sorter.sort();
  while (const auto item = sorter.next()) kinds_.add(item->bytes);
  kinds_.flush();
}

void Changes::walk(const std::function<void(Change, const LineKind&)>& visit) const {
  kinds_.for_each([&](std::string_view bytes) {
    const LineKind kind = LineKind::unpack(bytes);
    visit(*change_of(kind.old_lines.count, kind.new_lines.count, growth_), kind);
  });
}

ChosenChanges::ChosenChanges(const Changes& changes, KindFinder& finder, std::uint64_t top,
                             Medium medium) {
  const auto rows_for = [&](Change change) {
    return top == all_results ? usual_rows(change, medium) : std::min(top, most_shown_kinds);
  };
  std::vector<RowChoice> choices;
  choices.reserve(change_count);
  for (std::size_t index = 0; index < change_count; ++index) {
    choices.emplace_back(rows_for(static_cast<Change>(index)));
  }
  std::array<KindCount, change_count> counts;
  changes.walk([&](Change change, const LineKind& kind) {
    const auto index = static_cast<std::size_t>(change);
    counts[index].add(kind);
    choices[index].offer(kind, change == Change::appeared
                                   ? finder.first_line(kind.new_lines.first).position
                                   : std::nullopt);
  });

  std::vector<std::string> left_out;
  for (std::size_t index = 0; index < change_count; ++index) {
    const auto change = static_cast<Change>(index);
    KindCount& rest = counts[index];
    if (rest.kinds() == 0) continue;
    ChosenSection section{std::string(name_of(change)), counted(rest.kinds(), "kind")};
    // What a failed run never came to is long, and says nothing of why it failed.
    if (change != Change::gone || top != all_results || rest.kinds() <= rows_for(change)) {
      section.kinds = choices[index].finish();
    }
    for (const ChosenKind& shown : section.kinds) rest.remove(shown.kind);
    if (rest.kinds() > 0) left_out.push_back(rest.describe(fmt::format("“{}”", name_of(change))));
    sections.push_back(std::move(section));
  }
  if (sections.empty()) {
    conclusion = "No kind of line has changed.";
  } else if (left_out.empty()) {
    conclusion = "Not shown: the kinds that did not change.";
  } else {
    conclusion =
        fmt::format("Not shown: {}; {}.", fmt::join(left_out, ", "),
                    top == all_results || top < most_shown_kinds ? "-k shows more, and -O tsv all"
                                                                 : "-O tsv shows all");
  }
}

}  // namespace tfidf
