#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "tfidf/error.hpp"

namespace tfidf {

/// Receives a warning, which does not end the run. The message has no "tfidf:" prefix and no
/// newline.
using Warn = std::function<void(std::string_view message)>;

/// Thrown when the program that reads our output has closed the pipe, as `head` does.
class ClosedPipe : public Error {
 public:
  using Error::Error;
};

template <class Thrown = Error, class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Thrown(fmt::format(message, std::forward<Args>(args)...));
}

inline void check_stop(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled("the run was cancelled");
}

/// The system's description of an error number.
inline std::string system_message(int number = errno) {
  return std::generic_category().message(number);
}

}  // namespace tfidf
