// Divides the lines of a log into records.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "input/lines/record_start.hpp"
#include "input/logs/log_line.hpp"
#include "input/logs/stack_trace.hpp"

namespace tfidf {

/// All views are padded, and may hold invalid UTF-8.
struct LogRecord {
  std::string_view text;  ///< its lines without their wrappers, and without blank lines at the end
  std::size_t head_size = 0;    ///< of the first line of `text`, with any cut parts joined
  std::size_t prefix_size = 0;  ///< see `LogLine::content`
  std::string_view stamp;       ///< these two are those of the first `LogLine`
  std::string_view service;
  std::string_view json_wrapper;  ///< empty if the first line has none
  std::size_t lines = 0;

  std::string_view head() const { return text.substr(0, head_size); }
  std::string_view content() const { return head().substr(prefix_size); }
  std::string_view below_head() const { return text.substr(std::min(head_size + 1, text.size())); }
};

/// Each thread needs its own. All bytes passed to it are padded.
class RecordSplitter {
 public:
  /// `record_start` replaces the usual rules. It may be null.
  explicit RecordSplitter(const Regex* record_start);

  /// Takes the first record from `bytes`, which must not be empty. The result is valid until the
  /// next call. It throws `Error` if --record-start is too costly for a line.
  const LogRecord& take(std::string_view& bytes);

  /// Makes one record of all the lines.
  const LogRecord& join(std::string_view bytes);

  /// Whether --record-start has matched the first line of any record that was taken.
  bool has_matched() const { return has_matched_; }

  /// The offset of the last whole line that starts a record whatever came before `bytes`, or 0.
  std::size_t last_sure_start(std::string_view bytes);

  /// The length of the records that more input cannot extend. `bytes` start with a record.
  std::size_t whole_records(std::string_view bytes);

 private:
  const LogRecord& gather(std::string_view& bytes, bool takes_all);
  void read_line(std::string_view bytes);
  bool matches_start() { return matcher_->starts_record(line_->body, false); }
  bool continues(TraceFollower& follower, std::string_view below);
  void copy_text();

  std::optional<StartMatcher> matcher_;
  bool has_matched_ = false;

  // The line that was read last. It is kept, because the line that ends a record starts the next.
  LineUnwrapper unwrapper_;
  const LogLine* line_ = nullptr;
  LineShape shape_ = LineShape::other;
  std::string_view line_bytes_;  ///< with its line end

  LineUnwrapper neighbour_;
  LogRecord record_;
  std::string writer_;
  std::string text_;  ///< used if the text is not in one piece in the input
  bool is_copied_ = false;
};

}  // namespace tfidf
