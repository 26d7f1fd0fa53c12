#include "counts/model/model_lookup.hpp"

#include <algorithm>
#include <bit>
#include <memory_resource>
#include <numeric>
#include <utility>

#include "support/budget.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/size.hpp"

namespace tfidf {

ModelLookup::ModelLookup(const ModelFile& model, const Selection& selection, bool tell_dropped,
                         Room room, const std::stop_token& stop)
    : run_(model.terms()),
      selection_(selection),
      tell_dropped_(tell_dropped),
      readers_(room.readers),
      stop_(stop),
      table_(room.memory) {
  constexpr std::uint64_t most_sections = 1024;
  const std::uint64_t blocks_per_section =
      std::max<std::uint64_t>(model.block_count() / most_sections + 1, 32);
  std::uint64_t block = 0;
  model.for_each_block([&](std::uint64_t offset) {
    if (block++ % blocks_per_section != 0) return;
    if (!sections_.empty()) sections_.back().end = offset;
    sections_.push_back({offset, run_.end});
  });

  const Costs costs = survey();
  if (std::reduce(costs.in_table.begin(), costs.in_table.end()) > table_.memory_limit()) {
    load_partly(costs);
    return;
  }
  if (!selection_.is_listed()) table_.expect(std::min(tally_.columns, run_.terms));
  load_terms();
}

std::size_t ModelLookup::rank_of(std::uint64_t df) {
  return df < 16 ? df : 11 + std::bit_width(df);
}

void ModelLookup::visit_sections_in_parallel(const SectionVisitor& visit) {
  share_among_workers(sections_.size(), readers_, [&](std::size_t reader, std::size_t index) {
    check_stop(stop_);
    visit(reader, sections_[index]);
  });
}

/// Calls `visit(reader)` at each term of the section.
template <class Visit>
void ModelLookup::scan(const Section& section, Visit visit) const {
  RunReader reader(run_);
  reader.seek(section.begin);
  // Reading one term of the next section checks that it sorts after this section's last.
  while (reader.next() && reader.position().offset < section.end) visit(std::as_const(reader));
}

/// Reads the whole model once, to count each section's terms and columns. Returns the memory that
/// the wanted terms would take.
ModelLookup::Costs ModelLookup::survey() {
  struct alignas(64) Findings {
    Tally tally;
    Costs costs;
  };
  std::vector<Findings> findings(readers_);
  visit_sections_in_parallel([&](std::size_t thread, Section& section) {
    Findings& found = findings[thread];
    const std::uint64_t columns_so_far = found.tally.columns;
    std::uint64_t terms = 0;
    scan(section, [&](const RunReader& reader) {
      const TermCount& count = reader.current();
      ++terms;
      if (selection_.place(count, found.tally) == dropped && !tell_dropped_) return;
      const std::size_t size = count.term.size();
      const std::size_t rank = rank_of(count.df);
      found.costs.in_table[rank] += FrequencyTable::cost(1, size > Key::inline_limit ? size : 0);
      found.costs.packed[rank] += PackedTerms::likely_cost(size, reader.position().shared);
    });
    if (terms == 0) fail_as_damaged(run_.name, "its index misses its blocks");
    section.terms = terms;
    section.columns_before = found.tally.columns - columns_so_far;
  });

  std::uint64_t columns = 0;
  for (Section& section : sections_) columns += std::exchange(section.columns_before, columns);
  Costs costs;
  for (const Findings& found : findings) {
    tally_ += found.tally;
    for (std::size_t rank = 0; rank < rank_count; ++rank) {
      costs.in_table[rank] += found.costs.in_table[rank];
      costs.packed[rank] += found.costs.packed[rank];
    }
  }
  tally_ = selection_.whole(tally_);
  return costs;
}

// Divides the memory when the hash table cannot hold every term. A look-up in the file needs a
// system call, and costs as much as ten look-ups in the packed terms. So packing as many terms as
// possible comes first, and the table may be left with only a sixth of the memory.
void ModelLookup::load_partly(const Costs& costs) {
  Budget left = table_.memory_limit();
  const Budget least_for_table = left.count_of(6);
  const Budget for_bookmarks = left.take_one_in(8);
  const Budget for_filter = left.take_one_in(14, 2 * run_.terms);
  const std::size_t all_packed = std::reduce(costs.packed.begin(), costs.packed.end());
  const std::size_t for_packed =
      std::min(all_packed + all_packed / 8, left.without(least_for_table).bytes());

  std::size_t rank = rank_count;
  for (; rank > 0 && left.holds(costs.in_table[rank - 1] + for_packed); --rank) {
    left.take(costs.in_table[rank - 1]);
  }
  least_table_rank_ = rank;
  packed_.emplace(left.bytes());
  for (; rank > 0 && left.holds(costs.packed[rank - 1]); --rank) left.take(costs.packed[rank - 1]);
  // The first rank that does not fit is packed in as many of the sections as there is room for.
  for (std::size_t index = 0; rank > 0 && index < sections_.size(); ++index) {
    const bool has_room = (index + 1) * costs.packed[rank - 1] <= left.bytes() * sections_.size();
    sections_[index].least_packed_rank = has_room ? rank - 1 : rank;
  }
  load_terms();
  packed_->finish();
  if (rank == 0 && !packed_->has_left_out_terms()) return;

  constexpr std::uint64_t least_stride = 8;
  const std::uint64_t affordable = for_bookmarks.count_of(sizeof(ModelIndex::Bookmark)) + 1;
  BloomFilter filter(for_filter.bytes());
  auto bookmarks = make_bookmarks(std::max(run_.terms / affordable + 1, least_stride), filter);
  index_.emplace(run_, selection_, std::move(bookmarks), std::move(filter));
}

void ModelLookup::load_terms() {
  struct alignas(64) Staging {
    Buffer<Entry> entries;
    std::pmr::monotonic_buffer_resource long_terms;
    Buffer<std::uint32_t> slots;
    Buffer<std::uint64_t> scratch;
  };
  std::vector<Staging> stagings(readers_);
  visit_sections_in_parallel([&](std::size_t thread, const Section& section) {
    Staging& staged = stagings[thread];
    std::size_t staged_bytes = 0;
    const auto flush = [&] {
      table_.add(staged.entries, staged.slots, staged.scratch);
      staged.entries.clear();
      staged.long_terms.release();
      staged_bytes = 0;
    };
    std::optional<PackedTerms::Writer> packer;
    if (packed_) packer.emplace(*packed_);
    Tally before{section.columns_before};
    scan(section, [&](const RunReader& reader) {
      const TermCount& count = reader.current();
      const std::uint64_t column = selection_.place(count, before);
      if (column == dropped && !tell_dropped_) return;
      if (const std::size_t rank = rank_of(count.df); packer && rank < least_table_rank_) {
        if (rank >= section.least_packed_rank) packer->add(count.term, {count.df, column});
        return;
      }
      Entry entry{Key::from_padded(count.term), count.df, {}};
      entry.column = column;
      if (entry.key.is_long()) {
        entry.key.move_to(static_cast<char*>(staged.long_terms.allocate(count.term.size(), 1)));
      }
      staged.entries.push_back(entry);
      staged_bytes += sizeof entry + count.term.size();
      if (staged_bytes > 512 * kibibyte) flush();
    });
    flush();
    if (packer) packer->end_group();
  });
}

/// Makes a bookmark at the first term of each section, and then at about one term in `stride`. It
/// also adds to `filter` every wanted term that may be missing from memory. The filter lets most
/// look-ups of unknown terms skip the file.
std::vector<ModelIndex::Bookmark> ModelLookup::make_bookmarks(std::uint64_t stride,
                                                              BloomFilter& filter) {
  using Bookmark = ModelIndex::Bookmark;
  std::size_t total = 0;
  for (Section& section : sections_) {
    section.bookmarks_before = std::exchange(total, total + (section.terms - 1) / stride + 1);
  }
  std::vector<Bookmark> bookmarks(total);
  visit_sections_in_parallel([&](std::size_t /*thread*/, const Section& section) {
    const auto own =
        std::span(bookmarks).subspan(section.bookmarks_before, (section.terms - 1) / stride + 1);
    std::size_t made = 0;
    std::uint64_t passed = 0;
    const std::size_t least_held_rank =
        packed_->has_left_out_terms() ? least_table_rank_ : section.least_packed_rank;
    Tally before{section.columns_before};
    scan(section, [&](const RunReader& reader) {
      if (passed++ >= made * stride && made < own.size() && Bookmark::can_mark(reader)) {
        own[made++] = Bookmark::at(reader, before.columns);
      }
      const TermCount& count = reader.current();
      if (selection_.place(count, before) == dropped && !tell_dropped_) return;
      if (rank_of(count.df) < least_held_rank) filter.add(Key::from_padded(count.term));
    });
    // `can_mark` may have refused the section's last terms. Repeating the previous bookmark fills
    // the gap, and does no harm.
    for (; made > 0 && made < own.size(); ++made) own[made] = own[made - 1];
  });
  return bookmarks;
}

void ModelLookup::find(std::span<const Entry> terms, std::span<TermColumn> columns) const {
  table_.find(terms, columns);
  if (packed_) packed_->find_missing(terms, columns);
  if (index_) index_->find_missing(terms, columns);
}

}  // namespace tfidf
