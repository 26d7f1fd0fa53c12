// Makes a record's masked line, from the parts of it that decide its kind:
//
//     a request        its method, the start of its path, and its status
//     a stack trace    the lines above it, its exceptions, and its innermost frame
//     anything else    all its text
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "analyses/patterns/line_masker.hpp"
#include "analyses/patterns/line_template.hpp"
#include "analyses/patterns/trace_digest.hpp"
#include "input/logs/access_line.hpp"
#include "input/logs/log_level.hpp"

namespace tfidf {

Severity severity_of(std::optional<LogLevel> level);

/// Each thread needs its own.
class RecordMasker {
 public:
  explicit RecordMasker(const MaskRules& rules) : line_(rules) {}

  /// Masks padded text, and returns the line for the caller to finish. It adds to `record_class`
  /// what the text shows.
  LineMasker& mask(std::string_view text, bool may_be_request, RecordClass& record_class);

  /// Whether the last call of `mask` would have done just the same with any other digits in its
  /// text.
  bool ignored_digits() const { return is_plain_ && line_.ignored_digits(); }

 private:
  void add_request(const AccessLine& request, std::string_view text);
  void add_trace(const TraceDigest& trace);

  LineMasker line_;
  TraceDigester digester_;
  std::string cleaned_;
  bool is_plain_ = false;  ///< no digits could make the text a request, a trace or a control code
};

}  // namespace tfidf
