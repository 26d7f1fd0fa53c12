#include "python/native/call.hpp"

#include <algorithm>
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

NextValue Handover::open(Texts& texts) {
  return [this, &ring = rings_.emplace_back(Ring{texts})] { return next(ring); };
}

const Chunk* Handover::peek_at_all() {
  if (rings_.empty()) return nullptr;
  Ring& ring = rings_.front();
  fill_chunk(ring);
  return ring.ended ? ring.chunks.data() : nullptr;
}

void Handover::fill_chunk(Ring& ring) {
  Chunk& chunk = ring.chunks[ring.filled % ring.chunks.size()];
  chunk.clear();
  const bool more = ring.texts.fill(chunk);
  const std::lock_guard lock(mutex_);
  ++ring.filled;
  ring.ended = !more;
  changed_.notify_all();
}

std::optional<std::string_view> Handover::next(Ring& ring) {
  while (ring.current == nullptr || ring.next_text == ring.current->texts.size()) {
    std::unique_lock lock(mutex_);
    if (std::exchange(ring.current, nullptr) != nullptr) ++ring.returned;
    ring.is_wanted = true;
    changed_.notify_all();
    changed_.wait(lock, [&] { return closed_ || ring.ended || ring.returned < ring.filled; });
    if (closed_) throw Cancelled("the run was cancelled");
    if (ring.returned == ring.filled) return std::nullopt;
    ring.current = &ring.chunks[ring.returned % ring.chunks.size()];
    ring.next_text = 0;
  }
  return ring.current->texts[ring.next_text++];
}

void Handover::serve() {
  while (true) {
    auto hungry = rings_.end();
    {
      const WithoutGil released;
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, signal_interval, [&] {
        hungry = std::ranges::find_if(rings_, &Ring::needs_chunk);
        return closed_ || hungry != rings_.end();
      });
      if (closed_) return;
    }
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (hungry != rings_.end()) fill_chunk(*hungry);
  }
}

void Handover::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

Call::Call(Settings settings, ArgumentNames names, int stack_level)
    : settings_(std::move(settings)),
      stack_level_(stack_level),
      job_{settings_, monitor_,
           [this, names = std::move(names)](std::string_view message) {
             warnings_.push_back(with_argument_names(printable(message), names));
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
    if (PyErr_WarnEx(PyExc_UserWarning, message.c_str(), stack_level_) != 0)
      throw py::error_already_set();
  }
}

}  // namespace tfidf::python
