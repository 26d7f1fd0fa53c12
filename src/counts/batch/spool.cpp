#include "counts/batch/spool.hpp"

#include <algorithm>

#include "support/storage/bytes.hpp"

namespace tfidf {
namespace {

/// Most batches have few enough terms for 16-bit ids, which make the spool a third smaller.
bool has_narrow_ids(const Spool::Ticket& ticket) {
  return ticket.terms <= std::size_t{1} << 16;
}

std::uint64_t aligned(std::uint64_t offset) {
  return (offset + 7) / 8 * 8;
}

template <class T>
std::span<const T> take_array(Unpacker& in, std::size_t size) {
  return {reinterpret_cast<const T*>(in.take(size * sizeof(T)).data()), size};
}

}  // namespace

// After the ticket come the arrays, the widest elements first, so that all of them stay aligned.
Spool::Ticket Spool::reserve(const CountedBatch& batch, std::size_t terms, const BatchPlace& place,
                             std::uint32_t epoch) {
  Ticket ticket{.place = place,
                .epoch = epoch,
                .large_counts = batch.large_counts.size(),
                .documents = batch.documents.size(),
                .terms = terms,
                .cells = batch.counts.size(),
                .file_name_size = batch.file_name.size()};
  const std::uint64_t size =
      sizeof ticket + batch.large_counts.size_bytes() + batch.documents.size_bytes() +
      terms * sizeof(std::uint32_t) + ticket.cells * (has_narrow_ids(ticket) ? 2 : 4) +
      batch.counts.size_bytes() + batch.file_name.size() + batch.payloads.size();
  ticket.offset = bytes_.reserve(aligned(size));
  ticket.end = ticket.offset + size;
  return ticket;
}

void Spool::write(const Ticket& ticket, const Contents& contents, Buffer<std::uint16_t>& scratch) {
  const CountedBatch& batch = contents.batch;
  const WideIds wide_ids = std::get<WideIds>(batch.ids);
  std::string_view ids = bytes_of(wide_ids);
  if (has_narrow_ids(ticket)) {
    scratch.resize(wide_ids.size());
    std::copy(wide_ids.begin(), wide_ids.end(), scratch.begin());
    ids = scratch.view();
  }
  std::uint64_t offset = ticket.offset;
  for (const std::string_view part :
       {bytes_of(std::span(&ticket, 1)), bytes_of(batch.large_counts), bytes_of(batch.documents),
        bytes_of(contents.slots), ids, bytes_of(batch.counts), batch.file_name,
        bytes_of(batch.payloads)}) {
    bytes_.write(offset, part);
    offset += part.size();
  }
}

std::optional<Spool::Ticket> Spool::next(const std::optional<Ticket>& previous) {
  const std::uint64_t offset = previous ? aligned(previous->end) : 0;
  if (offset == bytes_.size()) return std::nullopt;
  return Unpacker(bytes_.read(offset, sizeof(Ticket), ticket_scratch_)).fixed<Ticket>();
}

Spool::Contents Spool::read(const Ticket& ticket, Buffer<char>& scratch) const {
  const std::uint64_t begin = ticket.offset + sizeof ticket;
  Unpacker in(bytes_.read(begin, ticket.end - begin, scratch));
  Contents contents;
  CountedBatch& batch = contents.batch;
  batch.large_counts = take_array<std::uint64_t>(in, ticket.large_counts);
  batch.documents = take_array<DocumentHead>(in, ticket.documents);
  contents.slots = take_array<std::uint32_t>(in, ticket.terms);
  if (has_narrow_ids(ticket)) {
    batch.ids = take_array<std::uint16_t>(in, ticket.cells);
  } else {
    batch.ids = take_array<std::uint32_t>(in, ticket.cells);
  }
  batch.counts = take_array<SmallCount>(in, ticket.cells);
  batch.file_name = in.take(ticket.file_name_size);
  batch.payloads = in.rest();
  return contents;
}

}  // namespace tfidf
