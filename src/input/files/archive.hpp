// The regular files of a tar or ZIP archive, in stored order.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "input/bytes/input_buffer.hpp"
#include "input/files/container_reader.hpp"
#include "input/reader.hpp"

namespace tfidf {

class ReaderPool;

class Archive {
 public:
  struct Member {
    std::string path;  ///< within the archive
    std::optional<std::uint64_t> size;
    SourcePtr source;  ///< may be read on any thread
  };

  /// Up to `at_once` members can be open together if the archive is a plain file. A stream has one
  /// open at a time.
  Archive(Container container, OpenFile input, std::size_t at_once, ByteCounter& counter);

  /// Returns `idle` if the deadline comes first, or if too many members are still open.
  Cut next(Member& member, Deadline deadline);

  const std::string& name() const { return name_; }
  Container container() const { return container_; }

  /// Whether a member must be read to its end before the next can be opened.
  bool is_sequential() const { return is_sequential_; }

 private:
  Container container_;
  std::string name_;
  bool is_sequential_ = true;
  std::shared_ptr<ReaderPool> readers_;
  std::uint64_t headers_read_ = 0;
};

}  // namespace tfidf
