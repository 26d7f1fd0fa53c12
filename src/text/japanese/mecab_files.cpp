#include "text/japanese/mecab_files.hpp"

#include <sys/mman.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>

#include "support/error.hpp"
#include "support/storage/file.hpp"
#include "text/japanese/parts_of_speech.hpp"

namespace tfidf {
namespace {

/// Reads the file from `offset` on, and passes each piece to `visit` until it returns false.
template <class Visit>
void read_in_pieces(const File& file, std::uint64_t offset, Visit visit) {
  constexpr std::uint64_t piece_bytes = 128 << 10;
  std::string piece;
  for (const std::uint64_t size = file.size().value_or(0); offset < size; offset += piece.size()) {
    piece.resize(std::min(piece_bytes, size - offset));
    file.read_at(offset, piece);
    if (!visit(piece)) return;
  }
}

/// A compiled word list has this header, a trie, the words' costs, and then their features, each
/// ending in NUL.
struct ListHeader {
  explicit ListHeader(const File& file) {
    file.read_at(0, {reinterpret_cast<char*>(fields.data()), sizeof fields});
  }
  std::uint64_t trie_end() const { return sizeof fields + std::uint64_t{fields[6]}; }
  std::uint64_t features_offset() const { return trie_end() + fields[7]; }

  std::array<std::uint32_t, 18> fields{};
};

}  // namespace

EntryTrie::EntryTrie(const std::string& path) {
  const File file = File::open(path);
  const std::size_t size = std::min(ListHeader(file).trie_end(), file.size().value_or(0));
  void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor(), 0);
  if (bytes == MAP_FAILED) fail("{}: {}; check --mecab-user-dictionary", path, system_message());
  mapping_.reset(bytes, [size](void* mapped) { munmap(mapped, size); });
  units_ = std::span(static_cast<const Unit*>(bytes), size / sizeof(Unit))
               .subspan(sizeof(ListHeader) / sizeof(Unit));
}

std::optional<EntryTrie::Node> EntryTrie::follow(Node node, std::string_view bytes) const {
  for (const unsigned char byte : bytes) {
    const std::size_t index = std::size_t{node} + byte + 1;
    if (!has_unit(node, index)) return std::nullopt;
    node = units_[index].base;
  }
  return node;
}

std::string checksum_of_files(const std::vector<std::string>& paths) {
  std::uint64_t checksum = 0;
  for (const std::string& path : paths) {
    read_in_pieces(File::open(path), 0, [&](const std::string& piece) {
      const std::array<std::uint64_t, 2> both = {checksum, XXH3_64bits(piece.data(), piece.size())};
      checksum = XXH3_64bits(both.data(), sizeof both);
      return true;
    });
  }
  return fmt::format("{:016x}", checksum);
}

void check_parts_of_speech(std::vector<std::string> parts, const std::vector<std::string>& paths) {
  std::set<std::string, std::less<>> seen;
  for (const std::string& path : paths) {
    if (parts.empty()) return;
    const File file = File::open(path);
    std::string unread;
    read_in_pieces(file, ListHeader(file).features_offset(), [&](const std::string& piece) {
      unread += piece;
      std::size_t start = 0;
      for (std::size_t end = 0; (end = unread.find('\0', start)) != std::string::npos;
           start = end + 1) {
        const std::string_view features(&unread[start], end - start);
        std::erase_if(parts, [&](const auto& part) { return has_part_of_speech(features, part); });
        const std::string_view top = features.substr(0, features.find(','));
        if (!seen.contains(top)) seen.emplace(top);
      }
      unread.erase(0, start);
      return !parts.empty();
    });
  }
  if (!parts.empty()) refuse_part_of_speech(parts.front(), seen);
}

}  // namespace tfidf
