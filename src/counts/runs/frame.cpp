#include "counts/runs/frame.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <limits>

#include "support/error.hpp"
#include "support/size.hpp"
#include "support/storage/bytes.hpp"

namespace tfidf {
namespace {

std::uint64_t checksum(std::string_view contents, std::uint64_t offset) {
  return XXH3_64bits_withSeed(contents.data(), contents.size(), offset);
}

}  // namespace

void FrameWriter::add(std::string_view contents) {
  if (contents.size() > std::numeric_limits<std::uint32_t>::max()) {
    fail("a model cannot hold lists of 4 GiB or more");
  }
  put_fixed(pending_, static_cast<std::uint32_t>(contents.size()));
  put_fixed(pending_, checksum(contents, offset_));
  offset_ += frame_overhead + contents.size();
  constexpr std::size_t write_size = 128 * kibibyte;
  if (contents.size() >= write_size) {
    flush();
    return write_(contents);
  }
  pending_.append(contents);
  if (pending_.size() >= write_size) flush();
}

void FrameWriter::flush() {
  if (!pending_.empty()) write_(pending_.view());
  pending_.clear();
}

FrameReader::FrameReader(ReadBytes read, std::uint64_t begin, std::uint64_t end,
                         std::size_t read_ahead)
    : read_(std::move(read)), offset_(begin), end_(end), read_ahead_(read_ahead) {}

std::string_view FrameReader::peek(std::size_t size) {
  if (done() || size > end_ - offset_) fail<Malformed>("the part at byte {} is cut short", offset_);
  if (offset_ < window_offset_ || offset_ + size > window_offset_ + window_.size()) {
    window_ =
        read_(offset_, std::clamp<std::uint64_t>(read_ahead_, size, end_ - offset_), scratch_);
    window_offset_ = offset_;
  }
  return window_.substr(offset_ - window_offset_, size);
}

std::size_t FrameReader::next_size() {
  return Unpacker(peek(frame_overhead)).fixed<std::uint32_t>();
}

std::string_view FrameReader::next(std::size_t largest) {
  const std::size_t size = next_size();
  if (size > largest) fail<Malformed>("the part at byte {} has a wrong size", offset_);
  Unpacker frame(peek(frame_overhead + size).substr(sizeof(std::uint32_t)));
  const auto expected = frame.fixed<std::uint64_t>();
  const std::string_view contents = frame.take(size);
  if (checksum(contents, offset_) != expected) {
    fail<Malformed>("the part at byte {} fails its checksum", offset_);
  }
  offset_ += frame_overhead + size;
  return contents;
}

std::string_view FrameReader::rest_of_frame(std::uint64_t offset, std::size_t size) {
  seek(offset);
  const std::string_view rest = peek(size);
  offset_ += size;
  return rest;
}

}  // namespace tfidf
