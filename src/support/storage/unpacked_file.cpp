#include "support/storage/unpacked_file.hpp"

#include <zlib.h>
#include <zstd.h>

#include <new>

#include "support/error.hpp"
#include "support/handle.hpp"
#include "support/size.hpp"

namespace tfidf {

class UnpackedFile::Decoder {
 public:
  explicit Decoder(bool is_zstd) : zstd_(is_zstd ? ZSTD_createDCtx() : nullptr) {
    constexpr int gzip_wrapper = 16;
    if (is_zstd ? !zstd_ : inflateInit2(&gzip_, MAX_WBITS + gzip_wrapper) != Z_OK) {
      throw std::bad_alloc();
    }
    // 8 MiB serves every ordinary level. A larger window could break the memory budget.
    constexpr int window_bits = 23;
    if (zstd_) ZSTD_DCtx_setParameter(zstd_.get(), ZSTD_d_windowLogMax, window_bits);
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() {
    if (!zstd_) inflateEnd(&gzip_);
  }

  /// Advances `input` and `output` past what it used. Returns the cause of a failure, or null.
  const char* decode(std::string_view& input, std::span<char>& output) {
    return zstd_ ? decode_zstd(input, output) : decode_gzip(input, output);
  }

  /// Whether the file may end here.
  bool is_between_members() const { return is_between_members_; }

 private:
  const char* decode_zstd(std::string_view& input, std::span<char>& output) {
    ZSTD_inBuffer in{input.data(), input.size(), 0};
    ZSTD_outBuffer out{output.data(), output.size(), 0};
    const std::size_t result = ZSTD_decompressStream(zstd_.get(), &out, &in);
    input.remove_prefix(in.pos);
    output = output.subspan(out.pos);
    is_between_members_ = result == 0;
    return ZSTD_isError(result) != 0 ? ZSTD_getErrorName(result) : nullptr;
  }

  const char* decode_gzip(std::string_view& input, std::span<char>& output) {
    if (is_between_members_) inflateReset(&gzip_);
    gzip_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(input.data()));
    gzip_.avail_in = static_cast<uInt>(input.size());
    gzip_.next_out = reinterpret_cast<Bytef*>(output.data());
    gzip_.avail_out = static_cast<uInt>(output.size());
    const int result = inflate(&gzip_, Z_NO_FLUSH);
    input.remove_prefix(input.size() - gzip_.avail_in);
    output = output.last(gzip_.avail_out);
    is_between_members_ = result == Z_STREAM_END;
    // Z_BUF_ERROR only asks for more input.
    return is_between_members_ || result == Z_OK || result == Z_BUF_ERROR ? nullptr
                                                                          : zError(result);
  }

  Handle<ZSTD_DCtx, ZSTD_freeDCtx> zstd_;  ///< null for gzip
  z_stream gzip_{};
  bool is_between_members_ = false;
};

UnpackedFile::UnpackedFile(const File& file) : file_(file), buffer_(64 * kibibyte, '\0') {
  read_more();
  const bool is_zstd = unread_.starts_with("\x28\xb5\x2f\xfd");
  if (is_zstd || unread_.starts_with("\x1f\x8b")) decoder_ = std::make_unique<Decoder>(is_zstd);
}

UnpackedFile::~UnpackedFile() = default;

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
    if (!has_input && (!decoder_ || decoder_->is_between_members())) break;
    if (!decoder_) {
      const std::size_t count = unread_.copy(room.data(), room.size());
      unread_.remove_prefix(count);
      room = room.subspan(count);
      continue;
    }
    const std::size_t room_before = room.size();
    const char* cause = decoder_->decode(unread_, room);
    if (!has_input && room.size() == room_before && !decoder_->is_between_members()) {
      cause = "it is cut short";
    }
    if (cause != nullptr) {
      fail("{}: cannot decompress: {}; make the file again, or give it uncompressed", file_.name(),
           cause);
    }
  }
  return {block.data(), block.size() - room.size()};
}

}  // namespace tfidf
