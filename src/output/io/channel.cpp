#include "output/io/channel.hpp"

#include <isa-l/crc.h>
#include <zlib.h>

#include "output/io/output_file.hpp"
#include "support/size.hpp"

namespace tfidf {

std::uint32_t crc_of(std::string_view bytes) {
  return crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

std::uint32_t join_crcs(std::uint32_t first, std::uint32_t second, std::uint64_t second_size) {
  return crc32_combine(first, second, static_cast<z_off_t>(second_size));
}

Channel::Channel(OutputFile& file, Checksum checksum) : file_(&file), checksum_(checksum) {}

Channel::Channel(Budget memory, TempSpace& temp, Checksum checksum) : checksum_(checksum) {
  extents_.emplace(memory.take_one_in(256).bytes(), temp);
  parked_.emplace(memory.bytes(), temp);
}

Channel::Part Channel::stage(std::string_view bytes) {
  Part part{bytes};
  if (checksum_ == Checksum::crc32) part.crc = crc_of(bytes);
  if (is_parked()) part.offset = parked_->append(bytes);
  return part;
}

void Channel::append(const Part& part) {
  if (part.bytes.empty()) return;
  if (checksum_ == Checksum::crc32) crc_ = join_crcs(crc_, part.crc, part.bytes.size());
  size_ += part.bytes.size();
  if (is_parked()) {
    const Extent extent{part.offset, part.bytes.size()};
    extents_->append({reinterpret_cast<const char*>(&extent), sizeof extent});
  } else {
    file_->write(part.bytes);
  }
}

void Channel::replay(const std::function<void(std::string_view)>& take) const {
  if (!is_parked()) return;
  constexpr std::uint64_t piece = 256 * kibibyte;
  Buffer<char> scratch;
  for (std::uint64_t at = 0; at < extents_->size(); at += sizeof(Extent)) {
    Extent extent{};
    std::memcpy(&extent, extents_->read(at, sizeof extent, scratch).data(), sizeof extent);
    for (std::uint64_t done = 0; done < extent.size; done += piece) {
      take(parked_->read(extent.offset + done, std::min(piece, extent.size - done), scratch));
    }
  }
}

}  // namespace tfidf
