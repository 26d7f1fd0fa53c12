// The one definition of every option. The parser, --help, the man page, the shell completions and
// docs/options.md are all made from it. In its texts, backquotes mark what is typed literally.
#pragma once

#include <array>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "cli/arguments.hpp"

namespace tfidf {

class JobSet {
 public:
  constexpr JobSet(std::initializer_list<Job> jobs = {}) {
    for (const Job job : jobs) bits_ |= 1U << static_cast<unsigned>(job);
  }
  constexpr bool has(Job job) const { return (bits_ >> static_cast<unsigned>(job) & 1U) != 0; }
  bool operator==(const JobSet&) const = default;

 private:
  unsigned bits_ = 0;
};

struct Scope {
  JobSet offered;
  JobSet tolerated;  ///< accepted without being listed, so that one set of options serves all steps
};

/// How an option's value gets into `Arguments`.
struct Binding {
  /// Throws `UsageError` that says what was expected, without naming the option.
  void (*store)(Arguments& arguments, std::string_view text);
  std::span<const std::string_view> choices;  ///< empty unless the value is one of a few
  bool repeatable = false;
};

struct Flag {
  std::string_view name;
  char letter;             ///< 0 if it has no short form
  std::string_view value;  ///< the placeholder; empty for a switch
  Binding binding;
  Scope scope;
  std::string_view summary;
  std::string_view details;  ///< for the manual only
};

struct FlagGroup {
  std::string_view title;
  std::string_view introduction;  ///< for the manual only
  std::span<const Flag> flags;
};

extern const FlagGroup document_flags;
extern const FlagGroup term_flags;
extern const FlagGroup weight_flags;
extern const FlagGroup output_flags;
extern const FlagGroup model_flags;
extern const FlagGroup running_flags;

inline constexpr std::array flag_groups{&document_flags, &term_flags,  &weight_flags,
                                        &output_flags,   &model_flags, &running_flags};

template <class Visit>
void for_each_flag(const Visit& visit) {
  for (const FlagGroup* group : flag_groups) {
    for (const Flag& flag : group->flags) visit(flag);
  }
}

/// Takes "--top" or "-k". Null if there is no such option.
const Flag* find_flag(std::string_view spelling);

/// "-k, --top K".
std::string flag_signature(const Flag& flag);

/// "a, b or c".
std::string list_alternatives(std::span<const std::string_view> names);

/// "fit or merge"; the main job is called "the main job".
std::string list_jobs(JobSet jobs);

}  // namespace tfidf
