#include "input/bytes/decompress.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "support/error.hpp"
#include "support/size.hpp"
#include "support/storage/buffer.hpp"

namespace tfidf {
namespace {

struct Magic {
  Compression compression;
  std::string_view bytes;  ///< '?' stands for any byte
};

// "BZh" could open a line of text, so the signature of the first block is required too.
constexpr std::array<Magic, 6> magics{{
    {Compression::gzip, "\x1f\x8b"},
    {Compression::zstd, "\x28\xb5\x2f\xfd"},
    {Compression::zstd, "P*M\x18"},  // the skippable frame that pzstd starts with
    {Compression::xz, "\xfd\x37zXZ"},
    {Compression::bzip2, "BZh?1AY&SY"},
    {Compression::bzip2, "BZh?\x17\x72\x45\x38\x50\x90"},
}};

class DecompressingSource final : public Source {
 public:
  DecompressingSource(SourcePtr source, Compression compression, std::string name)
      : source_(std::move(source)), codec_(make_codec(compression)), name_(std::move(name)) {}

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    while (!damaged_) {
      if (const std::size_t count = decode(into); count > 0) return count;
      if (damaged_ || !input_.empty()) continue;
      const auto count = source_->read({buffer_.data(), buffer_.size()}, deadline);
      if (!count) return std::nullopt;
      if (*count == 0 && !in_member_) return 0;
      if (*count == 0) fail("{}: the {} data is truncated; get the file again", name_, kind());
      input_ = {buffer_.data(), *count};
      if (has_passed(deadline)) return std::nullopt;
    }
    fail("{}: the {} data is damaged or fails its checksum; get the file again", name_, kind());
  }

 private:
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

  std::string_view kind() const { return codec_->name(); }

  SourcePtr source_;
  std::unique_ptr<Codec> codec_;
  std::string name_;
  Buffer<char> buffer_{64 * kibibyte};
  std::string_view input_;
  bool in_member_ = false;
  bool damaged_ = false;
};

}  // namespace

std::optional<Compression> sniff_compression(std::string_view start) {
  const auto fits = [](char byte, char wanted) {
    return wanted == '?' ? byte != '\n' : byte == wanted;
  };
  for (const Magic& magic : magics) {
    const std::string_view known = start.substr(0, magic.bytes.size());
    if (!std::equal(known.begin(), known.end(), magic.bytes.begin(), fits)) continue;
    if (known.size() < magic.bytes.size()) return std::nullopt;
    return magic.compression;
  }
  return Compression::none;
}

SourcePtr decompressing_source(SourcePtr source, Compression compression, std::string name) {
  return std::make_unique<DecompressingSource>(std::move(source), compression, std::move(name));
}

}  // namespace tfidf
