#pragma once

#include <cstddef>

#include "input/bytes/source.hpp"

namespace tfidf {

/// Reads `source` on its own thread, up to `bytes` ahead of the caller. `source` must honour
/// deadlines, or the thread could not be stopped. If the system has no thread or no memory to
/// spare, it returns `source` itself.
///
/// The thread's time goes to the stage "decompress" of the caller's current monitor, which must
/// outlive the source. It counts as serial if the thread `is_alone` in that stage.
SourcePtr read_ahead_source(SourcePtr source, std::size_t bytes, bool is_alone);

}  // namespace tfidf
