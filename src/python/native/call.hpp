// Runs jobs for Python. A job gets a thread of its own. The calling thread stays behind to fetch
// documents and to watch for Ctrl-C, and holds the GIL only while it does so.
#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "input/document_source.hpp"
#include "pipeline/job.hpp"
#include "python/native/options.hpp"
#include "python/native/texts.hpp"

namespace tfidf::python {

/// Carries chunks of documents from the calling thread to the job, and tells that thread when the
/// job has ended.
class Handover {
 public:
  /// Returns the function by which the job takes these texts, on one thread at a time. Nothing is
  /// read before it asks, because two inputs may share an iterator. `texts` outlives this object.
  NextValue open(Texts& texts);

  /// Reads ahead in the input that was opened first. Returns all of it if that is one chunk, and
  /// otherwise null.
  const Chunk* peek_at_all();

  /// For the calling thread: fills chunks until `close` is called.
  void serve();

  /// Ends `serve`, and makes the job throw `Cancelled` where it would have to wait.
  void close();

 private:
  /// The chunks of one input or column.
  struct Ring {
    Texts& texts;
    std::array<Chunk, 8> chunks;
    std::size_t filled = 0;
    std::size_t returned = 0;
    bool is_wanted = false;
    bool ended = false;
    // Only the job uses these.
    const Chunk* current = nullptr;
    std::size_t next_text = 0;

    bool needs_chunk() const { return is_wanted && !ended && filled - returned < chunks.size(); }
  };

  void fill_chunk(Ring& ring);
  std::optional<std::string_view> next(Ring& ring);

  std::deque<Ring> rings_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool closed_ = false;
};

/// A job that can be run in several steps, with Python code between them.
class Call {
 public:
  /// The last two are for warnings. `stack_level` is that of `warnings.warn`.
  explicit Call(Settings settings, ArgumentNames names = {}, int stack_level = 1);

  Job& job() { return job_; }
  /// The job's settings, which may change until it starts to read.
  Settings& settings() { return settings_; }

  /// `work` runs without the GIL. An exception from either side ends both.
  void run(const std::function<void()>& work, Handover& handover);
  void run(const std::function<void()>& work);

  /// Gives the job's warnings so far to Python's `warnings`.
  void raise_warnings();

 private:
  Settings settings_;
  Monitor monitor_;
  std::stop_source stop_;
  std::vector<std::string> warnings_;
  int stack_level_;
  Job job_;
};

}  // namespace tfidf::python
