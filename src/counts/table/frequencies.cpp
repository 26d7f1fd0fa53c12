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

template <class Visit>
void visit_in_order(std::span<const SortedSlot> order, std::span<Entry> entries, Visit visit) {
  constexpr std::size_t look_ahead = 16;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    fetch_ahead(&entries[order[std::min(rank + look_ahead, order.size() - 1)].slot]);
    visit(entries[order[rank].slot]);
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
  const std::span<Entry> entries = table_.entries();
  visit_in_order(*order_, entries, [&](const Entry& entry) {
    visit({entry.key.view(), entry.df,
           loaded_epoch_ ? totals_[&entry - entries.data()] : entry.total});
  });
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
  const auto part_of = [&](auto all) {
    const std::size_t begin = part * all.size() / part_tallies_.size();
    return all.subspan(begin, (part + 1) * all.size() / part_tallies_.size() - begin);
  };
  if (order_) return visit_in_order(part_of(std::span(*order_)), table_.entries(), visit);
  for (Entry& entry : part_of(table_.entries())) {
    if (entry.df != 0) visit(entry);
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
    totals_.resize(table_.entries().size());
    loaded_memory_ += order_->bytes() + totals_.bytes();
  }
  part_tallies_.resize(std::clamp<std::size_t>(table_.entries().size() >> 14, 1, 256));
  in_parallel(part_tallies_.size(), [&](std::size_t part) {
    Tally own;
    for_each_in_part(part, [&](const Entry& entry) { selection.place(count_of(entry), own); });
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
  const Entry* const first = table_.entries().data();
  in_parallel(part_tallies_.size(), [&](std::size_t part) {
    Tally before = part_tallies_[part];
    for_each_in_part(part, [&](Entry& entry) {
      if (in_order_) totals_[&entry - first] = entry.total;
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
