#include "input/files/queued_file.hpp"

#include <array>
#include <utility>

#include "input/bytes/read_ahead.hpp"
#include "support/error.hpp"
#include "support/size.hpp"

namespace tfidf {

bool QueuedFile::sniff(ByteCounter& counter, Deadline deadline) {
  if (input.name.empty()) {
    const auto file = open_input(path);
    input = {.name = file->name(), .source = file_source(file, counter), .file = file};
    size = file->size();
  }
  while (!content) {
    content = sniff_file(input.start, !input.source, path, compressions > 0);
    if (!content && !read_more(deadline)) return false;
  }
  return true;
}

bool QueuedFile::load(Deadline deadline) {
  input.start.reserve(size.value_or(0));
  while (input.source) {
    if (!read_more(deadline)) return false;
  }
  return true;
}

bool QueuedFile::read_more(Deadline deadline) {
  std::array<char, 16 * kibibyte> block;
  const auto count = input.source->read(block, deadline);
  if (!count) return false;
  input.start.append(block.data(), *count);
  if (*count == 0) {
    input.source.reset();
    input.file.reset();
  }
  return true;
}

void QueuedFile::decompress(const DecodingShare& with) {
  const Compression compression = content->compression;
  if (compression == Compression::none) {
    if (with.bytes == 0 || !input.source) return;
    input.source = read_ahead_source(std::move(input.source), with.bytes, with.is_alone);
    return;
  }
  // A download may be compressed twice, but data can also be made to decompress to itself.
  if (++compressions > 3) {
    fail("{}: it is compressed more than three times over; decompress it first", input.name);
  }
  SourcePtr whole = prefixed_source(std::exchange(input.start, {}), std::move(input.source));
  input.source = decompressing_source(std::move(whole), compression, input.name, with);
  input.file.reset();
  content.reset();
}

}  // namespace tfidf
