#pragma once

#include <optional>

namespace tfidf {

/// In cells. Nothing unless the descriptor is a terminal that knows its size.
std::optional<unsigned> terminal_width(int descriptor);

/// Whether $TERM rules out escape sequences.
bool terminal_is_dumb();

/// Whether the shell has put this process in the background of that terminal.
bool in_background_of(int descriptor);

}  // namespace tfidf
