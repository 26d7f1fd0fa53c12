#include "input/files/zip_end.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "input/bytes/search.hpp"

namespace tfidf {
namespace {

constexpr std::size_t zip_end_bytes = 22;

/// Reads a little-endian number of up to 32 bits.
std::uint32_t zip_number(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint32_t number = 0;
  while (size > 0) number = number << 8 | static_cast<unsigned char>(bytes[at + --size]);
  return number;
}

/// An archive counts its offsets from its own start, so they are wrong if other bytes come first.
/// Only 32 bits are compared, because some writers drop the rest.
bool has_bytes_in_front(std::string_view tail, std::size_t record, std::uint64_t tail_offset) {
  constexpr std::size_t locator_bytes = 20;
  constexpr std::size_t zip64_end_bytes = 56;
  const bool is_zip64 =
      record >= locator_bytes && tail.substr(record - locator_bytes).starts_with("PK\6\7");
  const std::uint32_t stated_offset =
      is_zip64 ? zip_number(tail, record - locator_bytes + 8, 4) + zip64_end_bytes + locator_bytes
               : zip_number(tail, record + 16, 4) + zip_number(tail, record + 12, 4);
  return stated_offset != static_cast<std::uint32_t>(tail_offset + record);
}

}  // namespace

std::optional<ZipEnd> find_zip_end(std::string_view tail, std::uint64_t size) {
  if (tail.size() < zip_end_bytes) return std::nullopt;
  const std::size_t record = tail.rfind("PK\5\6", tail.size() - zip_end_bytes);
  if (record == not_found) return std::nullopt;
  const std::uint64_t tail_offset = size - tail.size();
  const std::size_t comment = record + zip_end_bytes;
  const std::size_t past_comment = comment + zip_number(tail, record + 20, 2);
  return ZipEnd{.members = static_cast<std::uint16_t>(zip_number(tail, record + 10, 2)),
                .comment_offset = tail_offset + comment,
                .is_joined = has_bytes_in_front(tail, record, tail_offset) ||
                             tail.find("PK\3\4", past_comment) != not_found};
}

std::optional<ZipEnd> find_zip_end(const File& file) {
  const std::uint64_t size = file.size().value_or(0);
  std::string tail(std::min<std::uint64_t>(size, zip_tail_bytes), '\0');
  file.read_at(size - tail.size(), tail);
  std::optional<ZipEnd> end = find_zip_end(tail, size);
  if (end && end->is_joined) {
    std::array<char, 2> start{};
    file.read_at(0, start);
    end->is_joined = start == std::array{'P', 'K'};
  }
  return end;
}

}  // namespace tfidf
