// Runs jobs for Python. A job gets a thread of its own. The calling thread stays behind to fetch
// documents and to watch for Ctrl-C, and holds the GIL only while it does so.
#pragma once

#include <array>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "input/reader.hpp"
#include "pipeline/job.hpp"
#include "python/native/texts.hpp"

namespace tfidf::python {

/// Carries chunks from the calling thread to the job, and the end of the job back.
class Handover {
 public:
  /// Reads the first chunk. `texts` may be null, and otherwise outlives this object.
  explicit Handover(Texts* texts = nullptr);

  /// The whole input, if it is all in the first chunk; otherwise null.
  const Chunk* only_chunk() const { return ended_ && filled_ == 1 ? chunks_.data() : nullptr; }

  /// For the job: the next document, valid until the next call.
  std::optional<std::string_view> next();

  /// For the calling thread: fills chunks until `close` is called.
  void serve();

  /// Ends `serve`, and makes `next` throw `Cancelled` where it would have to wait.
  void close();

 private:
  void fill_chunk();

  Texts* texts_;
  std::array<Chunk, 8> chunks_;  ///< a ring

  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t filled_ = 0;
  std::size_t returned_ = 0;
  bool ended_;
  bool closed_ = false;

  // Only the job uses these.
  const Chunk* current_ = nullptr;
  std::size_t next_text_ = 0;
};

/// A job that can be run in several steps, with Python code between them.
class Call {
 public:
  explicit Call(Settings settings);

  Job& job() { return job_; }

  /// `work` runs without the GIL. An exception from either side ends both.
  void run(const std::function<void()>& work, Handover& handover);
  void run(const std::function<void()>& work);

  /// Drops the warnings that start like this, for a cause that Python reports in its own way.
  void ignore_warnings(std::string_view start) { ignored_ = start; }

  /// Gives the job's warnings so far to Python's `warnings`.
  void raise_warnings();

 private:
  Settings settings_;
  Monitor monitor_;
  std::stop_source stop_;
  std::vector<std::string> warnings_;
  std::string_view ignored_;
  Job job_;
};

}  // namespace tfidf::python
