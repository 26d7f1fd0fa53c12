// What the man page and the Markdown page have in common.
#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "cli/binding.hpp"
#include "cli/manual/manual.hpp"

namespace tfidf {
namespace {

constexpr auto topic_table = std::to_array<Topic>({
    {"Syntax",
     "The command, if any, is the first word. Options and files may then come in any order, and "
     "all that follows `--` is a file. Long options cannot be abbreviated. If an option that is "
     "not repeatable is given twice, the last one counts. So that one set of options can serve "
     "every step, `fit` and `merge` accept and ignore `--top` and `--keep-unseen`, and `merge` "
     "also the options for documents."},
    {"Exit status",
     "0 means success, 1 a failure, and 2 bad usage. When the reader of the output goes away, as "
     "`head` does, the run ends silently with status 0. If that leaves other output files "
     "unwritten, it ends by SIGPIPE instead."},
    {"Environment",
     "`TMPDIR` is the default for `--temp-dir`. `NO_COLOR` turns off the colours of `table`. "
     "`TERM=dumb` does too, and turns off automatic progress. `TZ` is the time zone of a tweet's "
     "`created_at`, which is UTC without it."},
});

/// The commands that most of a group's options are for.
JobSet usual_jobs(const FlagGroup& group) {
  const auto sharing = [&](const Flag& flag) {
    return std::count_if(group.flags.begin(), group.flags.end(), [&](const Flag& other) {
      return other.scope.offered == flag.scope.offered;
    });
  };
  for (const Flag& flag : group.flags) {
    if (2 * sharing(flag) > std::ssize(group.flags)) return flag.scope.offered;
  }
  return for_every_job.offered;
}

}  // namespace

std::span<const Topic> manual_topics() {
  return topic_table;
}

std::string describe_fully(const Flag& flag, const FlagGroup& group) {
  std::string text = fmt::format("{}.", flag.summary);
  if (!flag.binding.choices.empty()) {
    std::vector<std::string> quoted;
    for (const std::string_view choice : flag.binding.choices) {
      quoted.push_back(fmt::format("`{}`", choice));
    }
    const std::vector<std::string_view> names(quoted.begin(), quoted.end());
    text += fmt::format(" {} is {}.", flag.value, list_alternatives(names));
  }
  if (!flag.details.empty()) text += fmt::format(" {}", flag.details);
  if (flag.binding.repeatable) text += " Repeatable.";
  if (flag.scope.offered == usual_jobs(group)) return text;
  if (flag.scope.offered == for_every_job.offered) return text + " For every command.";
  return fmt::format("{} For {}.", text, list_jobs(flag.scope.offered));
}

std::string introduce(const FlagGroup& group) {
  const JobSet jobs = usual_jobs(group);
  if (jobs == for_every_job.offered) return std::string(group.introduction);
  return fmt::format("{} Unless noted, these options are for {}.", group.introduction,
                     list_jobs(jobs));
}

}  // namespace tfidf
