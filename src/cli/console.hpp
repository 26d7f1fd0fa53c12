#pragma once

#include <mutex>
#include <string_view>

namespace tfidf {

/// Everything for stderr goes through here, so that a message never lands in the middle of the
/// status line. Thread-safe. A failed write is ignored, since there is nowhere left to report it.
class Console {
 public:
  /// Writes "tfidf: ", the message made safe for a terminal, and a newline.
  void say(std::string_view message);

  /// Writes whole lines of our own making as they are.
  void print(std::string_view lines);

  /// Draws a line that the next one replaces. Only for a terminal.
  void show_status(std::string_view line);
  void erase_status();

  /// From now on, a signal that ends the process erases the status line first.
  static void erase_status_on_signals();

 private:
  std::mutex mutex_;
};

}  // namespace tfidf
