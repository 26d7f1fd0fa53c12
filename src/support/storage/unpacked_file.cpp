#include "support/storage/unpacked_file.hpp"

#include "support/error.hpp"
#include "support/size.hpp"

namespace tfidf {

UnpackedFile::UnpackedFile(const File& file) : file_(file), buffer_(64 * kibibyte, '\0') {
  read_more();
  // 8 MiB serves every ordinary level. A larger window could break the memory budget.
  constexpr int window_bits = 23;
  if (unread_.starts_with("\x28\xb5\x2f\xfd")) codec_ = make_limited_zstd_codec(window_bits);
  if (unread_.starts_with("\x1f\x8b")) codec_ = make_codec(Compression::gzip);
}

bool UnpackedFile::read_more() {
  std::size_t size = 0;
  while (!has_ended_ && size < buffer_.size()) {
    const std::size_t count = file_.read_some(std::span(buffer_).subspan(size));
    has_ended_ = count == 0;
    size += count;
  }
  unread_ = {buffer_.data(), size};
  return size > 0;
}

std::string_view UnpackedFile::read(std::span<char> block) {
  std::span<char> room = block;
  while (!room.empty()) {
    const bool has_input = !unread_.empty() || read_more();
    if (!has_input && !in_member_) break;
    if (!codec_) {
      const std::size_t count = unread_.copy(room.data(), room.size());
      unread_.remove_prefix(count);
      room = room.subspan(count);
      continue;
    }
    const std::size_t room_before = room.size();
    if (!in_member_) codec_->start();
    const Codec::Status status = codec_->decode(unread_, room);
    in_member_ = status == Codec::Status::more;
    const bool is_cut_short = in_member_ && !has_input && room.size() == room_before;
    if (is_cut_short || status == Codec::Status::damaged) {
      fail("{}: cannot decompress: {}; make the file again, or give it uncompressed", file_.name(),
           is_cut_short ? "it is cut short" : codec_->cause());
    }
  }
  return {block.data(), block.size() - room.size()};
}

}  // namespace tfidf
