// What the commands that compare documents by cosine have in common.
#pragma once

#include "commands/common/command.hpp"

namespace tfidf {

/// The weights of `-p sklearn`, with the usual tokenizer.
inline constexpr Defaults cosine_defaults{.formula = Preset::sklearn};

/// Their shared options. --norm is not among them, because it cannot change a cosine.
SharedOptions cosine_shared_options();

/// Throws `UsageError` unless `min_score` is one that a cosine can have, and turns the norm off.
void check_cosine_options(Arguments& arguments, double min_score);

}  // namespace tfidf
