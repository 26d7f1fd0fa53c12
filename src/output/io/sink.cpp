#include "output/io/sink.hpp"

namespace tfidf {

Sink::Sink(Channel& channel, std::size_t capacity)
    : channel_(channel),
      pages_(capacity + stride),
      cursor_(pages_.data()),
      mark_(cursor_),
      limit_(cursor_ + capacity) {}

void Sink::put(std::string_view bytes) {
  while (!bytes.empty()) {
    cursor_ = ready(cursor_);
    const std::size_t copied = bytes.copy(cursor_, limit_ + stride - cursor_);
    cursor_ += copied;
    bytes.remove_prefix(copied);
  }
}

void Sink::stage() {
  staged_ = channel_.stage({pages_.data(), cursor_});
}

void Sink::release() {
  held_ = false;
  cursor_ = mark_ = pages_.data();
  channel_.append(staged_);
}

void Sink::flush() {
  stage();
  release();
}

char* Sink::overflow(char* out) {
  if (held_) throw SinkFull();
  cursor_ = out;
  flush();
  return cursor_;
}

}  // namespace tfidf
