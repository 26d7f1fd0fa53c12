// The exceptions that the library throws, apart from std::bad_alloc and those of your callbacks.
#pragma once

#include <stdexcept>

#pragma GCC visibility push(default)
namespace tfidf {

/// A run failed. The message gives the place, the cause and the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Options are out of range or contradict each other. Thrown before any document is read.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// A run was stopped through `Options::stop`.
class Cancelled : public Error {
 public:
  using Error::Error;
};

}  // namespace tfidf
#pragma GCC visibility pop
