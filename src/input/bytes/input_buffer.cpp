#include "input/bytes/input_buffer.hpp"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "support/size.hpp"
#include "support/transcoder.hpp"

namespace tfidf {

void InputBuffer::open(OpenFile file) {
  input_ = std::move(file);
  step_ = Step::encoding;
  buffer_.clear();
  buffer_.reserve(input_.start.size());  // even an empty file has its padding
  buffer_.append(input_.start);
  begin_ = 0;
}

bool InputBuffer::prepare(Deadline deadline) {
  while (step_ != Step::done && !error_) {
    if (!take_step() && !fill(bytes().size() + 1, deadline)) return false;
  }
  return true;
}

bool InputBuffer::take_step() {
  if (step_ == Step::encoding) {
    const auto marked = sniff_encoding(bytes(), stopped());
    if (!marked) return false;
    encoding_ = named_encoding_ && !input_.is_utf8 ? resolve_byte_order(*named_encoding_, *marked)
                                                   : std::string(*marked);
    if (encoding_ != utf8_name) input_.source = transcoding_source(unread(), encoding_);
    step_ = Step::mark;
  } else {
    has_utf8_mark_ = encoding_ == utf8_name && bytes().starts_with(utf8_mark);
    if (bytes().starts_with(utf8_mark)) {
      drop(utf8_mark.size());
    } else if (utf8_mark.starts_with(bytes()) && !stopped()) {
      return false;
    }
    step_ = Step::done;
  }
  return true;
}

bool InputBuffer::fill(std::size_t size, Deadline deadline) {
  constexpr std::size_t least_read = 16 * kibibyte;
  while (bytes().size() < size && !stopped()) {
    if (begin_ > 0) {
      const std::string_view held = bytes();
      std::memmove(buffer_.data(), held.data(), held.size());
      buffer_.resize(held.size());
      begin_ = 0;
    }
    const std::size_t wanted = std::clamp(size - buffer_.size(), least_read, 4 * mebibyte);
    char* const room = buffer_.room(wanted);
    std::optional<std::size_t> count = 0;
    try {
      count = input_.source->read({room, wanted}, deadline);
    } catch (...) {
      error_ = std::current_exception();
    }
    if (!count) return false;
    buffer_.set_end(room + *count);
    if (*count == 0) {
      input_.source.reset();
      input_.file.reset();
    }
  }
  return true;
}

void InputBuffer::move_to(Buffer<char>& into, std::size_t size) {
  const std::string_view held = bytes();
  into.clear();
  if (begin_ > 0 || size < held.size() / 2) {
    into.append(held.substr(0, size));
    drop(size);
    // Free the memory left over from a huge record or a long look-ahead.
    if (begin_ > 2 * mebibyte && begin_ > bytes().size()) {
      Buffer<char> rest;
      rest.append(bytes());
      buffer_ = std::move(rest);
      begin_ = 0;
    }
    return;
  }
  into.append(held.substr(size));
  std::swap(into, buffer_);
  into.resize(size);
}

std::optional<FileRange> InputBuffer::skip_records(
    std::size_t most, const std::function<std::size_t(std::string_view)>& last_end) {
  if (!input_.file) return std::nullopt;
  const int descriptor = input_.file->descriptor();
  const off_t position = lseek(descriptor, 0, SEEK_CUR);
  if (position < 0) return std::nullopt;
  const std::uint64_t start = position - bytes().size();
  // The end of the file is read normally, which also copes with a file whose size is misreported.
  if (start + most >= input_.file->size().value_or(0)) return std::nullopt;

  const auto limit = static_cast<off_t>(start + most);
  if (limit <= position) return std::nullopt;
  for (const off_t wanted : {2 * kibibyte, 8 * kibibyte, 32 * kibibyte}) {
    const off_t size = std::min(wanted, limit - position);
    tail_.resize(size);
    if (pread(descriptor, tail_.data(), size, limit - size) != size) break;
    const std::size_t found = last_end(tail_.view());
    if (found == 0) continue;
    const off_t end = limit - size + static_cast<off_t>(found);
    if (lseek(descriptor, end, SEEK_SET) < 0) break;
    counter_ += end - position;
    drop(bytes().size());
    return FileRange{input_.file, start, end - start};
  }
  return std::nullopt;
}

void InputBuffer::treat_returns_as_line_ends() {
  input_.source = line_feed_source(unread());
}

SourcePtr InputBuffer::unread() {
  SourcePtr source = prefixed_source(bytes(), std::move(input_.source));
  drop(bytes().size());
  input_.file.reset();
  return source;
}

}  // namespace tfidf
