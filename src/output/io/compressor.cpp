#include "output/io/compressor.hpp"

#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include <cctype>
#include <cstdint>
#include <new>
#include <utility>

#include "support/error.hpp"
#include "support/monitor.hpp"
#include "support/size.hpp"
#include "support/storage/pages.hpp"

namespace tfidf {

class Compressor::Block {
 public:
  /// Copies as much as fits, and returns how much that was.
  std::size_t fill(std::string_view bytes) {
    const std::size_t copied = bytes.copy(input_.data() + size_, capacity - size_);
    size_ += copied;
    return copied;
  }

  bool is_full() const { return size_ == capacity; }

  /// Leaves the block empty.
  void compress(OutputCodec codec) {
    compressed_size_ = codec == OutputCodec::gzip ? compress_gzip() : compress_zstd();
    size_ = 0;
  }

  std::string_view compressed() const { return {output_.data(), compressed_size_}; }

 private:
  static constexpr std::size_t capacity = 256 * kibibyte;

  std::size_t compress_gzip() {
    if (!deflater_) deflater_ = std::make_unique<isal_zstream>();
    deflater_tables_.grow(ISAL_DEF_LVL2_DEFAULT);
    isal_zstream& stream = *deflater_;
    isal_deflate_init(&stream);
    stream.level = 2;
    stream.level_buf = reinterpret_cast<std::uint8_t*>(deflater_tables_.data());
    stream.level_buf_size = ISAL_DEF_LVL2_DEFAULT;
    stream.gzip_flag = IGZIP_GZIP;
    stream.next_in = reinterpret_cast<std::uint8_t*>(input_.data());
    stream.next_out = reinterpret_cast<std::uint8_t*>(output_.data());
    stream.avail_out = static_cast<std::uint32_t>(output_.size());

    // If ISA-L's fast loop gets a stream's first byte, it hashes the address of `stream` by
    // mistake, and the output can vary from run to run. A short piece takes another path.
    constexpr std::size_t opening_bytes = 16;
    if (size_ > opening_bytes) deflate_next(opening_bytes);
    stream.end_of_stream = 1;
    deflate_next(size_ - stream.total_in);
    return stream.total_out;
  }

  void deflate_next(std::size_t bytes) {
    isal_zstream& stream = *deflater_;
    stream.avail_in = static_cast<std::uint32_t>(bytes);
    stream.flush = stream.end_of_stream != 0 ? NO_FLUSH : SYNC_FLUSH;
    const int status = isal_deflate(&stream);
    // ISA-L reports success when it stops for lack of room.
    if (status != COMP_OK || stream.avail_out == 0) {
      fail("internal error: gzip compression failed with code {}", status);
    }
  }

  std::size_t compress_zstd() {
    if (!zstd_) zstd_.reset(ZSTD_createCCtx());
    if (!zstd_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(zstd_.get(), ZSTD_c_checksumFlag, 1);
    // Rows are mostly digits, in which short or distant matches are chance and save little. Not
    // looking for them halves the time of the default level.
    ZSTD_CCtx_setParameter(zstd_.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(zstd_.get(), ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(zstd_.get(), ZSTD_c_hashLog, 12);
    const std::size_t size =
        ZSTD_compress2(zstd_.get(), output_.data(), output_.size(), input_.data(), size_);
    if (ZSTD_isError(size) != 0) fail("zstd compression failed: {}", ZSTD_getErrorName(size));
    return size;
  }

  Pages input_{capacity};
  std::size_t size_ = 0;
  Pages output_{capacity + 4 * kibibyte};  ///< bytes that do not compress grow a little
  std::size_t compressed_size_ = 0;

  std::unique_ptr<isal_zstream> deflater_;
  Pages deflater_tables_;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> zstd_{nullptr, ZSTD_freeCCtx};
};

std::optional<OutputCodec> codec_of_extension(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter & 0xff));
  if (name.ends_with(".gz")) return OutputCodec::gzip;
  if (name.ends_with(".zst")) return OutputCodec::zstd;
  return std::nullopt;
}

Compressor::Compressor(OutputCodec codec, std::size_t blocks_at_once,
                       std::function<void(std::string_view)> write)
    : codec_(codec), write_(std::move(write)), blocks_(blocks_at_once) {
  blocks_.front() = std::make_unique<Block>();
}

Compressor::~Compressor() = default;

// A full block is not compressed until more bytes come. So the last block is empty only if the
// whole stream is, and then it is needed to make a valid file.
void Compressor::write(std::string_view bytes) {
  while (!bytes.empty()) {
    if (blocks_[open_]->is_full() && ++open_ == blocks_.size()) write_blocks(open_);
    if (!blocks_[open_]) blocks_[open_] = std::make_unique<Block>();
    bytes.remove_prefix(blocks_[open_]->fill(bytes));
  }
}

void Compressor::flush() {
  write_blocks(open_ + 1);
}

void Compressor::write_blocks(std::size_t count) {
  open_ = 0;
  in_parallel(count, [this](std::size_t block) { blocks_[block]->compress(codec_); });
  for (std::size_t block = 0; block < count; ++block) write_(blocks_[block]->compressed());
}

}  // namespace tfidf
