#include "support/storage/codecs.hpp"

#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lzma.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <cstdint>
#include <new>

#include "support/error.hpp"
#include "support/handle.hpp"
#include "support/size.hpp"
#include "support/storage/pages.hpp"

namespace tfidf {
namespace {

/// Points `stream` at `input` and `output`, runs `action`, and advances both past what it used.
/// ISA-L, liblzma and libbz2 all model their stream structs on zlib's.
template <class Stream, class Action>
auto advance_stream(Stream& stream, std::string_view& input, std::span<char>& output,
                    Action action) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(const_cast<char*>(input.data()));
  stream.avail_in = input.size();
  stream.next_out = reinterpret_cast<decltype(stream.next_out)>(output.data());
  stream.avail_out = output.size();
  const auto result = action(&stream);
  // After an error, ISA-L may claim to have more left than it was given.
  input.remove_prefix(input.size() - std::min<std::size_t>(stream.avail_in, input.size()));
  output = output.last(std::min<std::size_t>(stream.avail_out, output.size()));
  return result;
}

class GzipCodec final : public Codec {
 public:
  void start() override {
    isal_inflate_init(&state_);
    isal_gzip_header_init(&header_);
    state_.crc_flag = ISAL_GZIP_NO_HDR_VER;
    in_header_ = true;
  }

  Status decode(std::string_view& input, std::span<char>& output) override {
    // The header is read separately, because isal_inflate forgets its flags when it is split
    // between two reads.
    if (in_header_) {
      const int result = advance_stream(state_, input, output, [this](inflate_state* state) {
        return isal_read_gzip_header(state, &header_);
      });
      if (result == ISAL_END_INPUT) return Status::more;
      if (result != ISAL_DECOMP_OK) return Status::damaged;
      in_header_ = false;
    }
    if (advance_stream(state_, input, output, isal_inflate) < 0) return Status::damaged;
    return state_.block_state == ISAL_BLOCK_FINISH ? Status::member_end : Status::more;
  }

  std::string_view name() const override { return "gzip"; }

 private:
  inflate_state state_{};
  isal_gzip_header header_{};
  bool in_header_ = true;
};

class ZstdCodec final : public Codec {
 public:
  explicit ZstdCodec(int window_bits = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound)
      : context_(ZSTD_createDCtx()) {
    if (!context_) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, window_bits);
  }

  void start() override { ZSTD_DCtx_reset(context_.get(), ZSTD_reset_session_only); }

  Status decode(std::string_view& input, std::span<char>& output) override {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    result_ = ZSTD_decompressStream(context_.get(), &to, &from);
    input.remove_prefix(from.pos);
    output = output.subspan(to.pos);
    if (ZSTD_getErrorCode(result_) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_isError(result_) != 0) return Status::damaged;
    return result_ == 0 ? Status::member_end : Status::more;
  }

  std::string_view name() const override { return "zstd"; }
  std::string_view cause() const override { return ZSTD_getErrorName(result_); }

 private:
  Handle<ZSTD_DCtx, ZSTD_freeDCtx> context_;
  std::size_t result_ = 0;
};

class XzCodec final : public Codec {
 public:
  XzCodec() = default;
  XzCodec(unsigned threads, std::size_t bytes) : threads_(threads), bytes_(bytes) {}
  ~XzCodec() override { lzma_end(&stream_); }

  void start() override {
#if LZMA_VERSION >= 50040002  // 5.4.0, the first that decodes on several threads
    if (has_threads()) {
      lzma_mt options{};
      options.threads = threads_;
      options.memlimit_threading = bytes_;
      options.memlimit_stop = UINT64_MAX;
      if (lzma_stream_decoder_mt(&stream_, &options) == LZMA_OK) return;
    }
#endif
    if (lzma_stream_decoder(&stream_, UINT64_MAX, 0) != LZMA_OK) throw std::bad_alloc();
  }

  Status decode(std::string_view& input, std::span<char>& output) override {
    const lzma_ret result = advance_stream(
        stream_, input, output, [](lzma_stream* stream) { return lzma_code(stream, LZMA_RUN); });
    if (result == LZMA_MEM_ERROR) throw std::bad_alloc();
    if (result == LZMA_STREAM_END) return Status::member_end;
    return result == LZMA_OK || result == LZMA_BUF_ERROR ? Status::more : Status::damaged;
  }

  std::string_view name() const override {
    return "xz";
  }
  bool has_threads() const override {
    return threads_ > 1;
  }

 private:
  lzma_stream stream_{};
  unsigned threads_ = 1;
  std::size_t bytes_ = 0;
};

/// libbz2 cannot reset a stream, and allocates up to 3.7 MB for each new one. It gets the same
/// pages every time, so that the kernel need not supply new ones for each block of a file.
class Bzip2Codec final : public Codec {
 public:
  void start() override {
    used_ = 0;
    stream_.opaque = this;
    stream_.bzalloc = allocate;
    stream_.bzfree = [](void* /*opaque*/, void* /*memory*/) {};
    if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }

  Status decode(std::string_view& input, std::span<char>& output) override {
    const int result = advance_stream(stream_, input, output, BZ2_bzDecompress);
    if (result == BZ_MEM_ERROR) throw std::bad_alloc();
    if (result == BZ_STREAM_END) return Status::member_end;
    return result == BZ_OK ? Status::more : Status::damaged;
  }

  std::string_view name() const override { return "bzip2"; }

 private:
  static void* allocate(void* opaque, int count, int size) {
    auto& codec = *static_cast<Bzip2Codec*>(opaque);
    constexpr std::size_t alignment = 64;
    const std::size_t begin = (codec.used_ + alignment - 1) / alignment * alignment;
    codec.used_ = begin + static_cast<std::size_t>(count) * size;
    return codec.used_ <= codec.pages_.size() ? codec.pages_.data() + begin : nullptr;
  }

  Pages pages_{4 * mebibyte};
  std::size_t used_ = 0;
  bz_stream stream_{};
};

}  // namespace

std::unique_ptr<Codec> make_codec(Compression compression) {
  if (compression == Compression::gzip) return std::make_unique<GzipCodec>();
  if (compression == Compression::zstd) return std::make_unique<ZstdCodec>();
  if (compression == Compression::xz) return std::make_unique<XzCodec>();
  return std::make_unique<Bzip2Codec>();
}

std::unique_ptr<Codec> make_limited_zstd_codec(int window_bits) {
  return std::make_unique<ZstdCodec>(window_bits);
}

std::unique_ptr<Codec> make_threaded_xz_codec(unsigned threads, std::size_t bytes) {
  return std::make_unique<XzCodec>(threads, bytes);
}

void fail_as_truncated(std::string_view file, std::string_view codec) {
  fail("{}: the {} data is truncated; get the file again", file, codec);
}

void fail_as_corrupt(std::string_view file, std::string_view codec) {
  fail("{}: the {} data is damaged or fails its checksum; get the file again", file, codec);
}

}  // namespace tfidf
