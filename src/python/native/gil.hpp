// Releasing and taking the GIL. Once Python has begun to exit, it ends any other thread that asks
// for the GIL by unwinding its stack, which would abort the process in the middle of C++ code. Such
// a thread sleeps here instead, as it does by itself from Python 3.14 on.
#pragma once

#include <pybind11/pybind11.h>
#include <unistd.h>

#include <optional>

namespace tfidf::python {

[[noreturn]] inline void sleep_until_exit() {
  while (true) pause();
}

class WithoutGil {
 public:
  WithoutGil() : state_(PyEval_SaveThread()) {}
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      sleep_until_exit();
    }
  }

 private:
  PyThreadState* state_;
};

/// For any thread, whether or not Python has seen it before.
class WithGil {
 public:
  WithGil() {
    try {
      state_ = PyGILState_Ensure();
    } catch (...) {
      sleep_until_exit();
    }
  }
  WithGil(const WithGil&) = delete;
  WithGil& operator=(const WithGil&) = delete;
  ~WithGil() { PyGILState_Release(state_); }

 private:
  PyGILState_STATE state_;
};

/// Takes the GIL when it is first needed, and keeps it for any further need. Taking it on one of a
/// job's threads costs several times as much as a question to Python.
class KeptGil {
 public:
  void take() {
    if (!held_) held_.emplace();
  }

 private:
  std::optional<WithGil> held_;
};

}  // namespace tfidf::python
