#include "input/bytes/read_ahead.hpp"

#include <algorithm>
#include <condition_variable>
#include <cstring>
#include <exception>
#include <mutex>
#include <new>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>

#include "support/monitor.hpp"
#include "support/size.hpp"
#include "support/storage/pages.hpp"

namespace tfidf {
namespace {

/// A ring buffer with one writer and one reader. The lock guards only the positions, because the
/// two threads never touch the same bytes.
class ReadAheadSource final : public Source {
 public:
  /// Takes `source` only once the thread has started, so the caller still has it if this throws.
  ReadAheadSource(SourcePtr& source, std::size_t bytes, bool is_alone)
      : ring_(bytes), step_(std::min(ring_.size() / 2, 256 * kibibyte)) {
    const std::lock_guard lock(mutex_);  // holds the thread back until it has its source
    thread_ = std::thread(
        [this, is_alone, monitor = StageTimer::current_monitor()] { produce(monitor, is_alone); });
    source_ = std::move(source);
  }

  ~ReadAheadSource() override {
    publish([this] { stopped_ = true; });
    thread_.join();
  }

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_until(lock, deadline, [this] { return written_ > taken_ || ended_; })) {
      return std::nullopt;
    }
    if (written_ == taken_ && error_) std::rethrow_exception(error_);
    const std::size_t at = taken_ % ring_.size();
    const std::size_t count = std::min({into.size(), written_ - taken_, ring_.size() - at});
    lock.unlock();
    std::memcpy(into.data(), ring_.data() + at, count);
    publish([&] { taken_ += count; });
    return count;
  }

 private:
  template <class Change>
  void publish(Change change) {
    {
      const std::lock_guard lock(mutex_);
      change();
    }
    changed_.notify_all();
  }

  /// Returns the next free part of the ring, or an empty span if the source is being destroyed.
  std::span<char> wait_for_room() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return stopped_ || written_ - taken_ + step_ <= ring_.size(); });
    if (stopped_) return {};
    const std::size_t at = written_ % ring_.size();
    return {ring_.data() + at, std::min(step_, ring_.size() - at)};
  }

  void produce(Monitor* monitor, bool is_alone) {
    std::exception_ptr error;
    try {
      std::optional<StageTimer> timer;
      if (monitor != nullptr) timer.emplace(*monitor, monitor->stage("decompress", is_alone));
      for (auto room = wait_for_room(); !room.empty(); room = wait_for_room()) {
        const auto count = source_->read(room, next_deadline());
        if (count == 0) break;
        if (count) publish([&] { written_ += *count; });
      }
    } catch (...) {
      error = std::current_exception();
    }
    source_.reset();  // frees the decompressor's window
    publish([&] {
      error_ = std::move(error);
      ended_ = true;
    });
  }

  SourcePtr source_;
  Pages ring_;
  std::size_t step_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t written_ = 0;
  std::size_t taken_ = 0;
  bool ended_ = false;
  bool stopped_ = false;
  std::exception_ptr error_;
  std::thread thread_;
};

}  // namespace

SourcePtr read_ahead_source(SourcePtr source, std::size_t bytes, bool is_alone) {
  try {
    return std::make_unique<ReadAheadSource>(source, std::max(bytes, 16 * kibibyte), is_alone);
  } catch (const std::system_error&) {
    return source;
  } catch (const std::bad_alloc&) {
    return source;
  }
}

}  // namespace tfidf
