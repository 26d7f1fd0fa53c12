// Looks at the start of the input before a job's settings are final, because what the input is can
// change them: tweets imply their tokenizer. The command, the library and Python all come here.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "input/document_source.hpp"
#include "options/settings.hpp"
#include "support/storage/file.hpp"

namespace tfidf {

/// What the first file of a source that is not blank turned out to be. If it is a few plain lines,
/// `text` goes on with the lines of the next files.
struct InputStart {
  std::optional<Format> format;  ///< nothing if the file cannot be read, which the job will report
  std::string text;  ///< up to 64 KiB, decompressed and in UTF-8; empty for a table known by name

  /// What was taken from a pipe or a stream, which cannot be read twice. The `Reader` starts with
  /// it.
  struct Taken {
    std::string bytes;
    std::shared_ptr<const File> file;  ///< null for a stream
    bool ended = false;
  };
  std::optional<Taken> taken;
};

/// Sets `source.start`, unless --format decides or the documents are in memory. It waits for slow
/// input until `stop` is requested, and then throws `Cancelled`.
void look_at_start(DocumentSource& source, const std::stop_token& stop);

/// For a job with a model, which fixes all settings but the format. A command that usually reads
/// logs does so if the model was fitted on one.
void adapt_to_model(Settings& settings, DocumentSource& first, const Defaults& defaults,
                    const std::stop_token& stop);

/// Looks at the start of `first`, and gives `settings` the defaults that it implies. They must be
/// what `resolve` made of `options` and `purpose`, with no model: a model fixes the term settings.
void adapt_to_input(Settings& settings, DocumentSource& first, const Options& options,
                    const Purpose& purpose, const std::stop_token& stop);

}  // namespace tfidf
