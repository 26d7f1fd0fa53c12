#include "analyses/patterns/spilled.hpp"

#include <algorithm>

#include "support/size.hpp"

namespace tfidf {
namespace {

constexpr std::size_t list_transfer_bytes = 64 * kibibyte;

using ItemSize = std::uint32_t;

}  // namespace

std::uint64_t SpilledList::add(std::string_view item) {
  const std::uint64_t position = bytes_.size() + pending_.size();
  put_fixed(pending_, static_cast<ItemSize>(item.size()));
  if (pending_.size() + item.size() < list_transfer_bytes) {
    pending_.append(item);
  } else {
    flush();
    bytes_.append(item);
  }
  return position;
}

void SpilledList::flush() {
  bytes_.append(pending_.view());
  pending_.clear();
}

std::string_view SpilledList::at(std::uint64_t position, Buffer<char>& scratch) const {
  const auto size = Unpacker(bytes_.read(position, sizeof(ItemSize), scratch)).fixed<ItemSize>();
  return bytes_.read(position + sizeof size, size, scratch);
}

void SpilledList::walk(const Visitor<std::string_view>& visit) const {
  Buffer<char> scratch;
  std::string_view window;
  std::uint64_t position = 0;
  const auto take = [&](std::size_t size) {
    if (window.size() < size) {
      const auto wanted =
          std::clamp<std::uint64_t>(list_transfer_bytes, size, bytes_.size() - position);
      window = bytes_.read(position, wanted, scratch);
    }
    const std::string_view taken = window.substr(0, size);
    window.remove_prefix(size);
    position += size;
    return taken;
  };
  while (position < bytes_.size()) visit(take(Unpacker(take(sizeof(ItemSize))).fixed<ItemSize>()));
}

}  // namespace tfidf
