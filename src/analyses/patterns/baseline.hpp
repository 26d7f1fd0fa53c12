// A *baseline* holds the templates of some logs with their counts, and is read in place of those
// logs. docs/baseline-format.md describes the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "analyses/common/shown_document.hpp"
#include "analyses/patterns/line_kind.hpp"
#include "counts/runs/frame.hpp"

namespace tfidf {

/// A baseline that is whole, but that this run cannot use. The message does not name the file.
class UnsuitedBaseline : public Error {
 public:
  using Error::Error;
};

struct BaselineHeader {
  /// Goes up when a release makes other templates of the same lines.
  static constexpr std::uint64_t current_revision = 1;

  std::uint64_t revision = current_revision;
  std::vector<std::string> keep_patterns;
  std::vector<std::string> ignore_patterns;
};

/// The views of one that was read are valid only while it is visited.
struct SavedTemplate {
  LineTemplate line_template;
  std::string open_places;  ///< see `OpenTemplates`
  std::uint64_t count = 0;
  TimeSpan times;
  ShownDocument first_line;  ///< its fields are not saved
};

class BaselineWriter {
 public:
  BaselineWriter(const WriteBytes& write, const BaselineHeader& header);

  void add(const SavedTemplate& saved);
  void finish();

 private:
  FrameWriter frames_;
  Buffer<char> frame_;
};

/// Reads `size` bytes. Throws `Malformed` if they are damaged, and `UnsuitedBaseline` for a later
/// version.
void read_baseline(const ReadBytes& read, std::uint64_t size,
                   const Visitor<BaselineHeader>& take_header, const Visitor<SavedTemplate>& take);

/// Whether a regular file starts as a baseline does, or nearly so. One with a damaged start must be
/// refused, and not be read as a log.
bool is_baseline_file(const std::string& path);

/// Throws `Error` if a record's text is the first line of a baseline, which then came through a
/// pipe or an archive.
void refuse_baseline_as_text(std::string_view text);

}  // namespace tfidf
