// One line of a log, taken out of whatever a container runtime or a journal wrapped it in.
#pragma once

#include <string>
#include <string_view>

#include "input/logs/log_members.hpp"

namespace tfidf {

/// All views are padded.
struct LogLine {
  std::string_view raw;   ///< as it is in the file, without its line end
  std::string_view body;  ///< without its wrapper

  /// What the program itself wrote. It is the end of `body`, after any prefix that a collector puts
  /// on every line, such as syslog's. Unlike a wrapper, that prefix stays in the text.
  std::string_view content;

  std::string_view stamp;    ///< the time in a CRI wrapper
  std::string_view service;  ///< the name in a wrapper of `docker compose`
  std::string_view writer;   ///< lines that differ in this are never one record
  bool in_json = false;      ///< whether `raw` is a JSON wrapper
  bool is_cut = false;       ///< whether the runtime cut it, so that the next line has more of it

  bool has_prefix() const { return content.size() != body.size(); }
};

class LineUnwrapper {
 public:
  /// Takes a padded line, which need not be valid UTF-8. The result is valid until the next call.
  const LogLine& unwrap(std::string_view raw);

 private:
  void unwrap_json();

  LogLine line_;
  LogMembers members_;
  std::string decoded_;
};

/// Makes a string's text padded, and returns it. The string must then be cleared before it is added
/// to.
std::string_view pad(std::string& text);

}  // namespace tfidf
