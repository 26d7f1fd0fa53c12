#pragma once

#include <string>
#include <string_view>

#include "commands/common/command.hpp"

namespace tfidf {

/// What -h prints: one screen of 24 lines and 80 columns, with a line left for the prompt.
std::string brief_help_text(const Command& command);

/// What --help prints, in 80 columns: the command's own options in full, and the shared ones by a
/// line each. The main job has only shared options, so its page gives those in full.
std::string help_text(const Command& command);

/// A text of the tables without its backquotes.
std::string without_markup(std::string_view text);

/// Starts a text at `indent` on the last line of `page`, breaks it at spaces to fit `width`, and
/// ends the line.
void append_wrapped(std::string& page, std::string_view text, std::size_t indent,
                    std::size_t width);

}  // namespace tfidf
