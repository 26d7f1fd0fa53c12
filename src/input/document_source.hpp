#pragma once

#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tfidf/options.hpp"

namespace tfidf {

/// Gives one value per call, valid until the next call, and nothing at the end.
using NextValue = std::function<std::optional<std::string_view>()>;

/// Documents that a program holds. Each column is a field, and the first is the text unless
/// --field names another.
struct MemoryTable {
  struct Column {
    std::string name;
    NextValue next;
  };
  std::vector<Column> columns;
  /// If it is set, messages call the first document `list_name[0]`, and otherwise `input:1`.
  std::string list_name;
};

/// Where documents come from: paths ("-" is stdin), a stream of bytes, or memory.
using Origin = std::variant<std::vector<std::string>, std::istream*, MemoryTable>;

struct InputStart;
struct OriginalRecords;

/// Documents, and how to read them. Several sources can be read as one input, in which each has
/// its own options and numbers its documents afresh.
struct DocumentSource {
  Origin origin;
  InputOptions options;
  /// Whether an analysis may name a document by its file and line. If not, a document with no id
  /// has the same number in every analysis.
  bool allows_line_names = true;
  /// The language of its month names, beside English.
  std::optional<std::string> locale{};
  /// Whether records must be answered as they arrive. The first line then decides the format where
  /// it can, and damage is judged only at the end.
  bool is_live = false;
  bool is_followed = false;                 ///< whether a second of silence ends a log's record
  std::shared_ptr<const InputStart> start;  ///< set by `look_at_start`
  std::shared_ptr<const OriginalRecords> originals{};  ///< set by `SecondReading`
  /// For a copy of Parquet that is not a file of its own. If it is empty, $TMPDIR decides.
  std::string temp_dir{};
  std::optional<std::string> zone{};  ///< of a typed column of times; it stands in for $TZ
};

/// The paths, or the one name that messages use for an origin without any.
std::vector<std::string> source_names(const Origin& origin);

using DocumentSources = std::vector<DocumentSource>;

/// Gives each source the language of --locale, which is an option on terms too.
inline DocumentSources with_locale(DocumentSources sources,
                                   const std::optional<std::string>& locale) {
  for (DocumentSource& source : sources) source.locale = locale;
  return sources;
}

}  // namespace tfidf
