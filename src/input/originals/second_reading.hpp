#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "input/originals/original_records.hpp"
#include "input/reader.hpp"
#include "support/storage/spill_buffer.hpp"

namespace tfidf {

/// Takes a source's bytes in order. Its views last for one call.
class OriginalSink {
 public:
  virtual void add_head(const FileHead& head) = 0;
  /// `bytes` end with a line feed, unless the input had none there.
  virtual void add_record(std::uint64_t number, std::string_view bytes) = 0;
  /// A blank line or an empty row, which is no document.
  virtual void add_filler(std::string_view bytes) = 0;

 protected:
  ~OriginalSink() = default;
};

/// Reads files again after an analysis has, so that no record has to be kept in between.
class SecondReading {
 public:
  /// Prepares `source`, which must have paths, for its first reading under `first`. It copies stdin
  /// and pipes to the temporary folder, unless they are regular files.
  SecondReading(DocumentSource& source, OriginalRecords first, TempSpace& temp,
                const std::stop_token& stop);

  const DocumentSource& source() const { return source_; }

  /// `documents` is `Reader::first_source_size` of the first reading. Records that were added to
  /// the last file since then are left out. It throws `Error` if the input changed in another way.
  void read(OriginalSink& sink, std::uint64_t documents, const ReadLimits& limits,
            const std::stop_token& stop) const;

 private:
  struct NamedFile {
    std::string path;
    struct stat status;
    bool may_grow;
    std::string start;  ///< tells a file that has grown from one that was written anew
  };

  /// Returns whether the last file has grown.
  bool check_files() const;

  DocumentSource source_;
  std::vector<NamedFile> named_;
};

}  // namespace tfidf
