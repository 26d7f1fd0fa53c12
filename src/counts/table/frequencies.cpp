#include "counts/table/frequencies.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "support/monitor.hpp"
#include "support/prefetch.hpp"

namespace tfidf {
namespace {

TermCount count_of(const Entry& entry) {
  return {entry.key.view(), entry.df, entry.total};
}

/// Calls `visit(entry, rank)` for the ranks from `begin` to before `end`.
template <class Visit>
void visit_in_order(std::span<const SortedSlot> order, std::span<Entry> entries, std::size_t begin,
                    std::size_t end, Visit visit) {
  constexpr std::size_t look_ahead = 64;
  for (std::size_t rank = begin; rank < end; ++rank) {
    fetch_ahead(&entries[order[std::min(rank + look_ahead, end - 1)].slot]);
    // A long term's text is a second fetch, which can start once its entry has arrived.
    fetch_ahead(entries[order[std::min(rank + look_ahead / 2, end - 1)].slot].key.view().data());
    visit(entries[order[rank].slot], rank);
  }
}

}  // namespace

Frequencies::Frequencies(std::size_t memory, TempSpace& temp, std::stop_token stop)
    : table_(memory), store_(temp, std::move(stop)) {}

bool Frequencies::try_reserve(std::size_t cost) {
  if (used_ + cost > table_.memory_limit()) return false;
  used_ += cost;
  return true;
}

void Frequencies::add(std::span<const Entry> terms, std::size_t reserved,
                      Buffer<std::uint32_t>& slots, Buffer<std::uint64_t>& scratch) {
  used_ -= reserved - table_.add(terms, slots, scratch);
}

void Frequencies::sort() {
  if (!order_) order_ = sort_slots(table_.entries());
}

void Frequencies::walk_table(const TermVisitor& visit) {
  if (loaded_epoch_ && !in_order_) fail("internal error: the terms' totals were not kept");
  sort();
  const auto visit_entry = [&](const Entry& entry, std::size_t rank) {
    visit({entry.key.view(), entry.df, loaded_epoch_ ? totals_[rank] : entry.total});
  };
  visit_in_order(*order_, table_.entries(), 0, order_->size(), visit_entry);
}

void Frequencies::end_epoch() {
  table_.drop_index();
  loaded_memory_ = std::max(loaded_memory_, table_.entry_memory());
  runs_.push_back(store_.write([this](const TermVisitor& visit) { walk_table(visit); }));

  const std::uint64_t offset = store_.file().reserve(order_->size() * sizeof(std::uint32_t));
  ArrayWriter<std::uint32_t> slots(store_.file(), offset);
  for (const SortedSlot& sorted : *order_) slots.add(sorted.slot);
  slots.flush();
  epochs_.push_back({table_.entries().size(), offset});

  order_.reset();
  table_.clear();
  used_ = 0;
}

void Frequencies::end_counting() {
  if (epochs_.empty()) {
    table_.drop_index();
    loaded_memory_ = table_.entry_memory();
    return;
  }
  end_epoch();
  tree_.emplace(std::move(runs_), store_, table_.memory_limit());
}

TermWalk Frequencies::walk() {
  if (tree_) return tree_->walk();
  return [this](const TermVisitor& visit) { walk_table(visit); };
}

template <class Visit>
void Frequencies::for_each_in_part(std::size_t part, Visit visit) {
  const std::span<Entry> entries = table_.entries();
  const std::size_t size = order_ ? order_->size() : entries.size();
  const std::size_t begin = part * size / part_tallies_.size();
  const std::size_t end = (part + 1) * size / part_tallies_.size();
  if (order_) return visit_in_order(*order_, entries, begin, end, visit);
  for (std::size_t slot = begin; slot < end; ++slot) {
    if (entries[slot].df != 0) visit(entries[slot], slot);
  }
}

Tally Frequencies::select(const Selection& selection, bool in_order) {
  selection_ = &selection;
  Tally tally;
  if (tree_) {
    tree_->distribute([&](const TermCount& sum) {
      return TermColumn{sum.df, selection.place(sum, tally)};
    });
    return selection.whole(tally);
  }

  in_order_ = in_order;
  if (in_order) {
    sort();
    totals_.resize(order_->size());
    loaded_memory_ += order_->bytes() + totals_.bytes();
  }
  part_tallies_.resize(std::clamp<std::size_t>(table_.entries().size() >> 14, 1, 256));
  in_parallel(part_tallies_.size(), [&](std::size_t part) {
    Tally own;
    for_each_in_part(part, [&](const Entry& entry, std::size_t /*rank*/) {
      selection.place(count_of(entry), own);
    });
    part_tallies_[part] = own;
  });
  for (Tally& part : part_tallies_) tally += std::exchange(part, tally);
  return selection.whole(tally);
}

std::span<const Entry> Frequencies::load(std::uint32_t epoch) {
  if (loaded_epoch_ != epoch) {
    if (tree_) {
      read_epoch(epoch);
    } else {
      assign_columns();
    }
    loaded_epoch_ = epoch;
  }
  return table_.entries();
}

void Frequencies::assign_columns() {
  in_parallel(part_tallies_.size(), [&](std::size_t part) {
    Tally before = part_tallies_[part];
    for_each_in_part(part, [&](Entry& entry, std::size_t rank) {
      if (in_order_) totals_[rank] = entry.total;
      entry.column = selection_->place(count_of(entry), before);
    });
  });
  if (!in_order_) order_.reset();
}

void Frequencies::read_epoch(std::uint32_t epoch) {
  const Run& run = tree_->leaf(epoch);
  table_.clear(epochs_[epoch].slot_count);
  ArrayReader<std::uint32_t> slots(store_.file(), epochs_[epoch].slots_offset, run.terms);
  ArrayReader<TermColumn> columns = tree_->columns(epoch);
  for (RunReader reader(run); reader.next();) {
    table_.put(slots.next(), reader.current().term, columns.next());
  }
}

}  // namespace tfidf
