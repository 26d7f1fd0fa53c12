#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "support/storage/file.hpp"

namespace tfidf {

/// The path of the first executable file with this name in a folder of the PATH.
std::optional<std::string> find_program(const std::string& name);

/// A program that writes into a pipe. It is killed when this is destroyed, or our process ends.
class ChildProcess {
 public:
  /// The path under which the program finds the file that it was given.
  static constexpr std::string_view input_path = "/dev/fd/3";

  /// `words` are the program's path and its arguments. Throws `Error`.
  ChildProcess(const std::vector<std::string>& words, const File& input);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  const std::shared_ptr<const File>& output() const { return output_; }

  /// Waits for the program to end. If it failed, returns the first line of its messages, or else
  /// how it ended.
  std::optional<std::string> wait();

 private:
  std::shared_ptr<const File> output_;
  File messages_;
  pid_t id_ = -1;  ///< until it has been waited for
  /// Linux kills the child when the thread that started it ends, so that thread does nothing else.
  std::thread parent_;
};

}  // namespace tfidf
