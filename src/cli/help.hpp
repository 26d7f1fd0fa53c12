#pragma once

#include <string>
#include <string_view>

#include "commands/common/command.hpp"

namespace tfidf {

/// What --help prints, for a terminal 80 cells wide.
std::string help_text(const Command& command);

/// A text of the tables without its backquotes.
std::string without_markup(std::string_view text);

/// Starts a text at `indent` on the last line of `page`, breaks it at spaces to fit `width`, and
/// ends the line.
void append_wrapped(std::string& page, std::string_view text, std::size_t indent,
                    std::size_t width);

}  // namespace tfidf
