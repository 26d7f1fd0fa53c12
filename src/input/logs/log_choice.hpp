// When an analysis reads its input as a log without being told to.
#pragma once

#include "input/document_source.hpp"
#include "options/settings.hpp"

namespace tfidf {

/// Whether the source is to be read with `-f log`. Call `look_at_start` first. The first rows of
/// documents in memory may be taken, and are then given again to whoever reads the source.
bool is_read_as_log(DocumentSource& source, LogDefault choice);

/// Whether the source's options and the names of its files leave `-f log` open.
bool may_be_log(const DocumentSource& source);

}  // namespace tfidf
