#include "python/native/call.hpp"

#include <chrono>
#include <exception>
#include <thread>
#include <utility>

#include "python/native/forks.hpp"
#include "python/native/gil.hpp"
#include "support/text.hpp"

namespace tfidf::python {
namespace {

constexpr std::chrono::milliseconds signal_interval{50};

}  // namespace

Handover::Handover(Texts* texts) : texts_(texts), ended_(texts == nullptr) {
  if (!ended_) fill_chunk();
}

void Handover::fill_chunk() {
  Chunk& chunk = chunks_[filled_ % chunks_.size()];
  chunk.clear();
  const bool more = texts_->fill(chunk);
  const std::lock_guard lock(mutex_);
  ++filled_;
  ended_ = !more;
  changed_.notify_all();
}

std::optional<std::string_view> Handover::next() {
  while (current_ == nullptr || next_text_ == current_->texts.size()) {
    std::unique_lock lock(mutex_);
    if (std::exchange(current_, nullptr) != nullptr) ++returned_;
    changed_.notify_all();
    changed_.wait(lock, [&] { return closed_ || ended_ || returned_ < filled_; });
    if (closed_) throw Cancelled("the run was cancelled");
    if (returned_ == filled_) return std::nullopt;
    current_ = &chunks_[returned_ % chunks_.size()];
    next_text_ = 0;
  }
  return current_->texts[next_text_++];
}

void Handover::serve() {
  while (true) {
    bool has_room = false;
    {
      const WithoutGil released;
      std::unique_lock lock(mutex_);
      has_room = changed_.wait_for(lock, signal_interval, [&] {
        return closed_ || (!ended_ && filled_ - returned_ < chunks_.size());
      });
      if (closed_) return;
    }
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (has_room) fill_chunk();
  }
}

void Handover::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

Call::Call(Settings settings)
    : settings_(std::move(settings)),
      job_{settings_, monitor_,
           [this](std::string_view message) {
             if (ignored_.empty() || !message.starts_with(ignored_)) {
               warnings_.push_back(printable(message));
             }
           },
           stop_.get_token()} {}

void Call::run(const std::function<void()>& work, Handover& handover) {
  const RunningJob running;
  std::exception_ptr job_failure;
  std::thread worker([&] {
    try {
      run_job(job_, work);
    } catch (...) {
      job_failure = std::current_exception();
    }
    handover.close();
  });

  std::exception_ptr own_failure;
  try {
    handover.serve();
  } catch (const std::exception&) {
    own_failure = std::current_exception();
    stop_.request_stop();
    handover.close();
  } catch (...) {
    sleep_until_exit();  // the job still uses this stack
  }
  {
    const WithoutGil released;
    worker.join();
  }
  if (own_failure || job_failure) std::rethrow_exception(own_failure ? own_failure : job_failure);
  raise_warnings();
}

void Call::run(const std::function<void()>& work) {
  Handover no_documents;
  run(work, no_documents);
}

void Call::raise_warnings() {
  for (const std::string& message : std::exchange(warnings_, {})) {
    if (PyErr_WarnEx(PyExc_UserWarning, message.c_str(), 1) != 0) throw py::error_already_set();
  }
}

}  // namespace tfidf::python
