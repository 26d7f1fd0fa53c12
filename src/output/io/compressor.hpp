#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tfidf {

enum class OutputCodec { gzip, zstd };

/// The codec that the extension of `name` asks for: ".gz" or ".zst", in upper or lower case.
std::optional<OutputCodec> codec_of_extension(std::string name);

/// Compresses a stream in blocks, each a gzip member or a zstd frame of its own, on the threads of
/// the current task arena. Blocks have a fixed size, so the bytes depend on nothing but the stream.
class Compressor {
 public:
  /// The memory for each block that is compressed at the same time.
  static constexpr std::size_t block_memory = std::size_t{2} << 20;

  Compressor(OutputCodec codec, std::size_t blocks_at_once,
             std::function<void(std::string_view)> write);
  ~Compressor();

  void write(std::string_view bytes);

  /// Writes the open blocks, so that all the bytes so far make a valid file. More may follow.
  void flush();

 private:
  class Block;
  void write_blocks(std::size_t count);

  OutputCodec codec_;
  std::function<void(std::string_view)> write_;
  std::vector<std::unique_ptr<Block>> blocks_;  ///< each is made when it is first needed
  std::size_t open_ = 0;                        ///< the block that is being filled
};

}  // namespace tfidf
