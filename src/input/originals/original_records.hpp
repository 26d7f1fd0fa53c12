// What the reader needs to give records back as they came, for `-O records`.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "support/storage/file.hpp"
#include "tfidf/options.hpp"

namespace tfidf {

/// What comes before a file's records. Its views last for one call.
struct FileHead {
  std::string_view name;
  Format format = Format::lines;
  std::string_view bytes;  ///< a table's header, with any lines above it
  /// A table's delimiter, and then the names in its header. Empty for other formats.
  std::vector<std::string> columns;
  bool has_utf8_mark = false;
};

/// An open file that is read in place of a path, from `start` on.
struct StandIn {
  std::shared_ptr<const File> file;
  std::uint64_t start = 0;
};

/// By the index of the path.
using StandIns = std::map<std::size_t, StandIn>;

/// A source that has this is read twice: once to choose records, and once to copy them.
struct OriginalRecords {
  StandIns stand_ins;  ///< for stdin and pipes, which cannot be opened again
  /// Called for each file that is not empty, before its records. It may throw `Error`.
  std::function<void(const FileHead&)> on_file;
  bool hides_ids = false;  ///< whether listings must name each document by its number

  // Only the second reading sets these. It parses one batch at a time, on one thread.

  /// Takes each document's `Record::number`, and its record's bytes, which may be invalid UTF-8.
  std::function<void(std::uint32_t number, std::string_view bytes)> on_record{};
  /// Takes each blank line or empty row that lies between records.
  std::function<void(std::string_view bytes)> on_filler{};
};

}  // namespace tfidf
