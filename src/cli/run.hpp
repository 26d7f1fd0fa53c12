#pragma once

#include <csignal>
#include <string>
#include <vector>

namespace tfidf {

/// A command may also end with a status of its own.
enum class ExitStatus {
  done = 0,
  failed = 1,
  bad_usage = 2,
  cut_short = 128 + SIGPIPE,  ///< a pipe closed, and other files were lost with it
};

/// Does what the words after the program's name say, and reports any failure on stderr.
ExitStatus run_command_line(std::vector<std::string> words);

}  // namespace tfidf
