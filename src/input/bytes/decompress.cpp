#include "input/bytes/decompress.hpp"

#include <algorithm>
#include <utility>

#include "input/bytes/bzip2_blocks.hpp"
#include "input/bytes/read_ahead.hpp"
#include "support/budget.hpp"
#include "support/size.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf {
namespace {

class DecompressingSource final : public Source {
 public:
  DecompressingSource(SourcePtr source, std::unique_ptr<Codec> codec, std::string name)
      : source_(std::move(source)), codec_(std::move(codec)), name_(std::move(name)) {}

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    // Feed a threaded codec before it runs dry. If it got input only once it had no output left,
    // its threads would work one at a time.
    if (codec_->has_threads() && input_.empty()) refill(std::chrono::steady_clock::now());
    while (!damaged_) {
      if (const std::size_t count = decode(into); count > 0) return count;
      if (damaged_ || !input_.empty()) continue;
      if (!source_ && !in_member_) return 0;
      if (!source_) fail_as_truncated(name_, codec_->name());
      if (!refill(deadline) || (source_ && has_passed(deadline))) return std::nullopt;
    }
    fail_as_corrupt(name_, codec_->name());
  }

 private:
  bool refill(Deadline deadline) {
    const auto count = source_ ? source_->read({buffer_.data(), buffer_.size()}, deadline) : 0;
    if (!count) return false;
    input_ = {buffer_.data(), *count};
    if (*count == 0) source_.reset();
    return true;
  }

  std::size_t decode(std::span<char> into) {
    if (!in_member_) {
      // Tapes and xz pad with zeros between members.
      input_.remove_prefix(std::min(input_.find_first_not_of('\0'), input_.size()));
      if (input_.empty()) return 0;
      codec_->start();
    }
    const std::size_t room = std::min(into.size(), gibibyte);  // the libraries count in 32 bits
    std::span<char> output = into.first(room);
    const Codec::Status status = codec_->decode(input_, output);
    in_member_ = status == Codec::Status::more;
    damaged_ = status == Codec::Status::damaged;
    return room - output.size();
  }

  SourcePtr source_;  ///< null once it has ended
  std::unique_ptr<Codec> codec_;
  std::string name_;
  Buffer<char> buffer_{128 * kibibyte};
  std::string_view input_;
  bool in_member_ = false;
  bool damaged_ = false;
};

}  // namespace

bool has_independent_blocks(Compression compression, std::string_view start) {
  // The blocks of xz can be found without decoding them only if their headers give their sizes,
  // as those that `xz -T` writes do.
  constexpr std::size_t first_block_flags = 13;
  constexpr int both_sizes = 0xc0;
  return compression == Compression::bzip2 ||
         (compression == Compression::xz && start.size() > first_block_flags &&
          (start[first_block_flags] & both_sizes) == both_sizes);
}

std::size_t usual_window_bytes(Compression compression) {
  if (compression == Compression::xz) return 9 * mebibyte;
  if (compression == Compression::bzip2 || compression == Compression::zstd) return 4 * mebibyte;
  return 256 * kibibyte;
}

SourcePtr decompressing_source(SourcePtr source, Compression compression, std::string name,
                               const DecodingShare& share) {
  Budget for_blocks = share.bytes;
  const Budget read_ahead =
      share.threads > 1 ? for_blocks.take_one_in(4, 2 * mebibyte) : for_blocks.take(share.bytes);
  // One block more than there are threads keeps them busy while the first is handed on.
  const std::size_t blocks = std::min<std::size_t>(
      share.threads + 1,
      (for_blocks + usual_window_bytes(compression)).count_of(bzip2_bytes_per_block));
  if (share.threads > 1 && compression == Compression::bzip2 && blocks > 1) {
    source = bzip2_blocks_source(std::move(source), std::move(name), blocks);
  } else {
    auto codec = share.threads > 1 && compression == Compression::xz
                     ? make_threaded_xz_codec(share.threads, for_blocks.bytes())
                     : make_codec(compression);
    source =
        std::make_unique<DecompressingSource>(std::move(source), std::move(codec), std::move(name));
  }
  if (read_ahead.bytes() == 0) return source;
  return read_ahead_source(std::move(source), read_ahead.bytes(), share.is_alone);
}

}  // namespace tfidf
