#include "counts/model/model_lookup.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <memory_resource>

#include "support/error.hpp"
#include "support/monitor.hpp"
#include "support/size.hpp"

namespace tfidf {

ModelLookup::ModelLookup(const ModelFile& model, const Selection& selection, bool tell_dropped,
                         Room room, const std::stop_token& stop)
    : run_(model.terms()),
      selection_(selection),
      tell_dropped_(tell_dropped),
      stop_(stop),
      table_(room.memory - std::min(room.memory / 4, model.block_count() * sizeof(Section))) {
  const std::uint64_t most_sections = std::max<std::size_t>(room.memory / 4 / sizeof(Section), 1);
  const std::uint64_t blocks_per_section = model.block_count() / most_sections + 1;
  sections_.reserve(model.block_count() / blocks_per_section + 1);
  std::uint64_t block = 0;
  model.for_each_block([&](std::uint64_t offset) {
    if (block++ % blocks_per_section == 0) sections_.push_back({offset});
  });
  survey(room.readers);
  load(room.readers);
}

std::size_t ModelLookup::rank_of(std::uint64_t df) {
  return df < 16 ? df : 11 + std::bit_width(df);
}

void ModelLookup::visit_sections_in_parallel(std::size_t readers, const SectionVisitor& visit) {
  constexpr std::size_t step = 32;
  std::atomic<std::size_t> next = 0;
  in_parallel(std::min(readers, sections_.size() / step + 1), [&](std::size_t reader) {
    for (std::size_t first; (first = next.fetch_add(step)) < sections_.size();) {
      check_stop(stop_);
      visit(reader, std::span(sections_).subspan(first, std::min(step, sections_.size() - first)));
    }
  });
}

/// Calls `visit(section, count, opens_section)` for each term of these neighbouring sections.
template <class Visit>
void ModelLookup::scan(std::span<Section> sections, Visit visit) const {
  const std::size_t after = &sections.back() - sections_.data() + 1;
  const std::uint64_t end = after < sections_.size() ? sections_[after].offset : run_.end;
  RunReader reader(run_);
  reader.seek(sections.front().offset);
  std::size_t opened = 0;
  while (reader.next() && reader.block_offset() < end) {
    const bool opens = opened < sections.size() && reader.block_offset() == sections[opened].offset;
    opened += opens ? 1 : 0;
    visit(sections[opened - 1], reader.current(), opens);
  }
  if (opened < sections.size()) fail_as_damaged(run_.name, "its index misses its blocks");
}

/// Reads the whole model once. It records each section's first term and first column, and works out
/// the lowest df rank that still fits in the table.
void ModelLookup::survey(std::size_t readers) {
  struct alignas(64) Findings {
    Tally tally;
    std::array<std::uint64_t, rank_count> cost_by_rank{};
  };
  std::vector<Findings> findings(readers);
  visit_sections_in_parallel(readers, [&](std::size_t reader, std::span<Section> sections) {
    Findings& found = findings[reader];
    scan(sections, [&](Section& section, const TermCount& count, bool opens) {
      if (opens) section.start_size = count.term.copy(section.start.data(), section.start.size());
      const bool kept = selection_.place(count, found.tally) != dropped;
      section.columns_before += kept ? 1 : 0;
      if (!kept && !tell_dropped_) return;
      const std::size_t size = count.term.size();
      found.cost_by_rank[rank_of(count.df)] +=
          FrequencyTable::cost(1, size > Key::inline_limit ? size : 0);
    });
  });

  std::uint64_t columns = 0;
  for (Section& section : sections_) columns += std::exchange(section.columns_before, columns);
  for (const Findings& found : findings) tally_ += found.tally;
  tally_ = selection_.whole(tally_);

  std::uint64_t cost = 0;
  for (least_loaded_rank_ = rank_count; least_loaded_rank_ > 0; --least_loaded_rank_) {
    for (const Findings& found : findings) cost += found.cost_by_rank[least_loaded_rank_ - 1];
    if (cost > table_.memory_limit()) break;
  }
}

void ModelLookup::load(std::size_t readers) {
  if (least_loaded_rank_ == 0 && !selection_.is_listed())
    table_.expect(std::min(tally_.columns, run_.terms));
  struct alignas(64) Staging {
    Buffer<Entry> entries;
    std::pmr::monotonic_buffer_resource long_terms;
    Buffer<std::uint32_t> slots;
    Buffer<std::uint64_t> scratch;
  };
  std::vector<Staging> stagings(readers);
  visit_sections_in_parallel(readers, [&](std::size_t reader, std::span<Section> sections) {
    Staging& staged = stagings[reader];
    std::size_t staged_bytes = 0;
    const auto flush = [&] {
      table_.add(staged.entries, staged.slots, staged.scratch);
      staged.entries.clear();
      staged.long_terms.release();
      staged_bytes = 0;
    };
    Tally before{sections.front().columns_before};
    scan(sections, [&](const Section& /*section*/, const TermCount& count, bool /*opens*/) {
      Entry entry{Key::from_padded(count.term), count.df, {}};
      entry.column = selection_.place(count, before);
      if (entry.column == dropped && !tell_dropped_) return;
      if (rank_of(count.df) < least_loaded_rank_) return;
      if (entry.key.is_long()) {
        entry.key.move_to(static_cast<char*>(staged.long_terms.allocate(count.term.size(), 1)));
      }
      staged.entries.push_back(entry);
      staged_bytes += sizeof entry + count.term.size();
      if (staged_bytes > 512 * kibibyte) flush();
    });
    flush();
  });
}

void ModelLookup::find(std::span<const Entry> terms, std::span<TermColumn> columns) const {
  table_.find(terms, columns);
  if (least_loaded_rank_ > 0) find_in_file(terms, columns);
}

// Sorts the missing terms, so that one forward pass over the file finds them all. The pass skips
// the sections that cannot contain any of them.
void ModelLookup::find_in_file(std::span<const Entry> terms, std::span<TermColumn> columns) const {
  std::vector<std::uint32_t> missing;
  for (std::uint32_t id = 0; id < terms.size(); ++id) {
    if (columns[id].df == 0) missing.push_back(id);
  }
  std::sort(missing.begin(), missing.end(),
            [&](auto a, auto b) { return terms[a].key.view() < terms[b].key.view(); });

  RunReader reader(run_, 5 * kibibyte);
  Tally before;
  std::uint64_t column = dropped;
  const auto advance = [&] {
    if (!reader.next()) return false;
    column = selection_.place(reader.current(), before);
    return true;
  };
  for (const std::uint32_t id : missing) {
    const std::string_view term = terms[id].key.view();
    const std::string_view start = term.substr(0, Section().start.size());
    const auto after =
        std::partition_point(sections_.begin() + 1, sections_.end(),
                             [&](const Section& section) { return section.first_bytes() < start; });
    if (const Section& section = after[-1]; section.offset > reader.block_offset()) {
      reader.seek(section.offset);
      before = {section.columns_before};
      if (!advance()) return;
    }
    while (reader.current().term < term) {
      if (!advance()) return;
    }
    if (reader.current().term == term) columns[id] = {reader.current().df, column};
  }
}

}  // namespace tfidf
