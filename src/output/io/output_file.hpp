#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace tfidf {

/// Where output goes. A regular file is replaced only by `commit`, so that a failure or a signal
/// leaves the old one as it was, and nothing beside it. Anything else is simply written to.
class OutputFile {
 public:
  /// "-" is stdout. `option` names the flag that chose the path, for messages. A path that cannot
  /// be written fails here, before any work is done.
  OutputFile(const std::string& path, std::string_view option);
  ~OutputFile();

  bool is_terminal() const;

  /// Whether what is written can be seen at once, unlike a file or /dev/null: a terminal or pipe.
  bool is_stream() const;

  /// Calls `listener` before each write, so that a progress line can get out of the way.
  void before_write(std::function<void()> listener);

  /// Not buffered. Throws `ClosedPipe` when the reader has gone.
  void write(std::string_view bytes);

  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tfidf
