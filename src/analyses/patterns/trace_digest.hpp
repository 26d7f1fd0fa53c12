// Reduces a stack trace to what tells one failure from another, so that its depth and its callers
// do not make a kind.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/logs/log_line.hpp"

namespace tfidf {

struct TraceDigest {
  std::string_view head;    ///< the lines above the trace, with the record's first; padded
  std::string exception;    ///< the type of the one that `frame` threw; it may be empty
  std::string message;      ///< that exception's
  std::string frame;        ///< the innermost, without line numbers
  std::string other_types;  ///< of the exceptions that wrap it or came before it
};

/// Each thread needs its own.
class TraceDigester {
 public:
  /// Takes a record's padded text. Null if it has no stack trace. The result lasts until the next
  /// call.
  const TraceDigest* digest(std::string_view text);

 private:
  void take_exception(std::string_view line);

  LineUnwrapper unwrapper_;
  TraceDigest digest_;
};

}  // namespace tfidf
