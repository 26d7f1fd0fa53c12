#include "counts/runs/run_store.hpp"

#include "support/error.hpp"

namespace tfidf {

Run RunStore::write(const TermWalk& terms) {
  FrameWriter frames([this](std::string_view bytes) { file_.append(bytes); }, file_.size());
  const RunExtent extent = write_run(terms, frames);
  frames.flush();
  const auto read = [this](std::uint64_t offset, std::size_t size, Buffer<char>& scratch) {
    check_stop(stop_);
    return file_.read(offset, size, scratch);
  };
  return {extent, read, "a temporary file"};
}

}  // namespace tfidf
