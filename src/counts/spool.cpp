#include "counts/spool.hpp"

namespace tfidf {
namespace {

/// Calls `visit` with each array, the widest elements first, so that all of them stay aligned.
template <class Contents, class Visit>
void for_each_array(Contents& contents, Visit visit) {
  visit(contents.block.large_counts, 0);
  visit(contents.block.documents, 1);
  visit(contents.slots, 2);
  visit(contents.block.ids, 3);
  visit(contents.block.counts, 4);
  visit(contents.block.payloads, 5);
}

}  // namespace

Spool::Ticket Spool::reserve(const Block& block, std::size_t terms, const BlockPlace& place,
                             std::uint32_t epoch) {
  Ticket ticket{place, epoch};
  const Contents without_slots{block, {}};
  for_each_array(without_slots,
                 [&](auto array, int index) { ticket.array_bytes[index] = array.size_bytes(); });
  ticket.array_bytes[2] = terms * sizeof(std::uint32_t);

  std::uint64_t size = sizeof ticket;
  for (const std::uint64_t bytes : ticket.array_bytes) size += bytes;
  ticket.offset = bytes_.reserve((size + 7) / 8 * 8);
  ticket.end = ticket.offset + size;
  return ticket;
}

void Spool::write(const Ticket& ticket, const Contents& contents) {
  bytes_.write(ticket.offset, bytes_of(std::span(&ticket, 1)));
  std::uint64_t offset = ticket.offset + sizeof ticket;
  for_each_array(contents, [&](auto array, int /*index*/) {
    bytes_.write(offset, bytes_of(array));
    offset += array.size_bytes();
  });
}

std::optional<Spool::Ticket> Spool::next(const std::optional<Ticket>& previous) {
  const std::uint64_t offset = previous ? (previous->end + 7) / 8 * 8 : 0;
  if (offset == bytes_.size()) return std::nullopt;
  return Unpacker(bytes_.read(offset, sizeof(Ticket), ticket_scratch_)).fixed<Ticket>();
}

Spool::Contents Spool::read(const Ticket& ticket, Buffer<char>& scratch) const {
  const std::uint64_t begin = ticket.offset + sizeof ticket;
  const char* at = bytes_.read(begin, ticket.end - begin, scratch).data();
  Contents contents;
  for_each_array(contents, [&]<class T>(std::span<const T>& array, int index) {
    array = {reinterpret_cast<const T*>(at), ticket.array_bytes[index] / sizeof(T)};
    at += array.size_bytes();
  });
  return contents;
}

}  // namespace tfidf
