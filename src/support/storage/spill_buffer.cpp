#include "support/storage/spill_buffer.hpp"

namespace tfidf {

SpillBuffer::SpillBuffer(Budget memory, TempSpace& temp)
    : memory_bytes_(memory.bytes()), temp_(temp), head_(memory_bytes_ + padding) {}

SpillBuffer::~SpillBuffer() {
  head_.discard_in_parallel(memory());
}

std::size_t SpillBuffer::head_size(std::uint64_t offset, std::size_t bytes) const {
  return offset < memory_bytes_ ? std::min(bytes, memory_bytes_ - offset) : 0;
}

void SpillBuffer::write(std::uint64_t offset, std::string_view bytes) {
  const std::size_t in_head = head_size(offset, bytes.size());
  if (in_head > 0) {
    head_.populate(offset, in_head);
    std::memcpy(head_.data() + offset, bytes.data(), in_head);
  }
  if (in_head == bytes.size()) return;
  {
    const std::lock_guard lock(file_creation_);
    if (!tail_) tail_ = File::temporary(temp_.directory);
  }
  tail_->write_at(offset + in_head - memory_bytes_, bytes.substr(in_head));
  temp_.bytes_written += bytes.size() - in_head;
}

std::uint64_t SpillBuffer::append(std::string_view bytes) {
  const std::uint64_t offset = reserve(bytes.size());
  write(offset, bytes);
  return offset;
}

std::string_view SpillBuffer::read_into(std::uint64_t offset, std::size_t bytes,
                                        Buffer<char>& scratch) const {
  const std::size_t in_head = head_size(offset, bytes);
  if (bytes == 0) return in_memory().substr(0, 0);  // still padded
  scratch.resize(bytes);
  if (in_head > 0) std::memcpy(scratch.data(), head_.data() + offset, in_head);
  tail_->read_at(offset + in_head - memory_bytes_, {scratch.data() + in_head, bytes - in_head});
  return scratch.view();
}

}  // namespace tfidf
