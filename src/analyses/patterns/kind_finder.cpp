#include "analyses/patterns/kind_finder.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "support/parallel.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

// Learning from a sample takes about twice the sample's size. It uses the lanes' share of the
// budget, which is free once the input has been read.
constexpr std::size_t sample_bytes = 3 * mebibyte;

// One kind with a great many names can fill a sample. Once its names are variables it takes one
// place, so a further sample reaches the kinds that it crowded out.
constexpr int most_samples = 4;

// Templates are made in parallel, this many at a time. That takes up to about 2 MB.
constexpr std::size_t items_at_once = 256;

std::size_t sample_cost(std::string_view words) {
  constexpr std::size_t overhead = 64;
  return overhead + words.size() + sizeof(std::uint64_t) * std::ranges::count(words, '\0');
}

void add_occurrences(Occurrences& sum, const Occurrences& more) {
  sum.count += more.count;
  sum.first = std::min(sum.first, more.first);
}

}  // namespace

std::string_view LineKind::pack(Buffer<char>& scratch) const {
  scratch.clear();
  put_varint(scratch, index);
  for (const Occurrences& lines : {old_lines, new_lines}) {
    put_varint(scratch, lines.count);
    if (lines.count > 0) put_varint(scratch, lines.first);
  }
  put_string(scratch, line_template.words);
  put_string(scratch, line_template.separators);
  return scratch.view();
}

LineKind LineKind::unpack(std::string_view bytes) {
  Unpacker in(bytes);
  LineKind kind;
  kind.index = in.varint();
  for (Occurrences* lines : {&kind.old_lines, &kind.new_lines}) {
    lines->count = in.varint();
    if (lines->count > 0) lines->first = in.varint();
  }
  kind.line_template.words = in.string();
  kind.line_template.separators = in.string();
  return kind;
}

/// Counts the masked lines of one input. When the table is full, its entries go to the sorter.
class KindFinder::LineTable {
 public:
  LineTable(KindFinder& finder, Side side) : finder_(finder), side_(side) {}

  void add(MaskedBatch& batch) {
    entry_of_line_.clear();
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (!finder_.quarter_.holds(masked_lines_.memory() + entries_.bytes())) spill();
      const std::uint32_t entry = masked_lines_.intern(batch.masked_line(index));
      if (entry == entries_.size()) {
        entries_.push_back({0, finder_.first_lines_.add(batch.first_line(index))});
      }
      entries_[entry].count += batch.count(index);
      entry_of_line_.push_back(finder_.entry_count_ + entry);
    }
    if (!finder_.links_) return;
    batch.walk_lines([&](std::size_t index, std::string_view name) {
      line_.clear();
      put_varint(line_, entry_of_line_[index]);
      line_.append(name);
      finder_.links_->lines.add(line_.view());
    });
  }

  void spill() {
    finder_.add_to_merge(entries_.size(), [&](std::size_t index) {
      LineKind entry{.index = finder_.entry_count_ + index,
                     .line_template = LineTemplate::of(masked_lines_.entries()[index].key.view())};
      entry.*side_ = entries_[index];
      return entry;
    });
    finder_.entry_count_ += entries_.size();
    masked_lines_ = Dictionary();
    entries_.clear();
  }

 private:
  KindFinder& finder_;
  Side side_;
  Dictionary masked_lines_;
  Buffer<Occurrences> entries_;
  Buffer<std::uint64_t> entry_of_line_;
  Buffer<char> line_;
};

KindFinder::LineLinks::LineLinks(std::array<Budget, 3> shares, TempSpace& temp)
    : lines(shares[0], temp, 8),
      template_of_entry(shares[1], temp),
      kind_of_template(shares[2], temp) {}

KindFinder::KindFinder(Job& job, const MemoryPlan& plan, bool lists_lines)
    : job_(job),
      plan_(plan),
      quarter_((plan.table + plan.spool).split(1, 3)[0]),
      per_list_(quarter_.split(1, 1)[0]),
      rules_(job.settings.terms),
      first_lines_(per_list_, job.temp) {
  if (lists_lines) links_.emplace(per_list_.split(2, 1, 1), job.temp);
  sorter_.emplace(quarter_, job_.temp);
}

void KindFinder::read(Reader& reader, Naming naming, Side side) {
  LineTable table(*this, side);
  scan_masked_lines(
      job_, plan_, reader,
      {rules_, naming, links_.has_value(), [&](MaskedBatch& batch) { table.add(batch); }});
  const StageTimer timer(job_.monitor, "find patterns");
  table.spill();
}

void KindFinder::find_kinds() {
  job_.monitor.phase = Phase::analysing;
  const StageTimer timer(job_.monitor, "find patterns");
  first_lines_.flush();
  if (links_) links_->lines.flush();
  kinds_ = finish_merge(links_ ? &links_->template_of_entry : nullptr);

  std::unique_ptr<SpillList> templates;
  for (int round = 0; round < most_samples; ++round) {
    const std::uint64_t kinds_before = kinds_.size;
    std::size_t sampled = 0;
    {
      const std::vector<std::string> words = sample();
      sampled = words.size();
      if (!variable_contexts_.learn(words) && templates) break;
    }
    if (!templates) templates = std::move(kinds_.list);
    kinds_ = {};
    sorter_.emplace(quarter_, job_.temp);
    add_with_learnt_variables(*templates);
    kinds_ = finish_merge(links_ ? &links_->kind_of_template : nullptr);
    // Text with no patterns hardly shrinks, and another sample of it would not help.
    if (sampled == kinds_before || kinds_.size > kinds_before / 10 * 9) break;
  }
  job_.monitor.terms = kinds_.size;
}

void KindFinder::add_to_merge(std::size_t count, const std::function<LineKind(std::size_t)>& make) {
  for (std::size_t first = 0; first < count; first += items_at_once) {
    check_stop(job_.stop);
    std::vector<LineKind> items(std::min(items_at_once, count - first));
    in_parallel_chunks(items.size(), 32,
                       [&](std::size_t index) { items[index] = make(first + index); });
    for (const LineKind& item : items) {
      sorter_->add({hash_words(item.line_template.words), item.pack(scratch_)});
    }
  }
}

void KindFinder::add_with_learnt_variables(const SpillList& templates) {
  std::vector<std::string> waiting;
  const auto add_waiting = [&] {
    add_to_merge(waiting.size(), [&](std::size_t index) {
      LineKind item = LineKind::unpack(waiting[index]);
      variable_contexts_.apply(item.line_template);
      return item;
    });
    waiting.clear();
  };
  templates.for_each([&](std::string_view bytes) {
    waiting.emplace_back(bytes);
    if (waiting.size() == items_at_once) add_waiting();
  });
  add_waiting();
}

KindFinder::Merged KindFinder::finish_merge(SpillArray<std::uint64_t>* links) {
  Merged merged{std::make_unique<SpillList>(per_list_, job_.temp)};
  sorter_->sort();
  std::vector<LineKind> same_hash;  // more than one only if hashes collide
  for (auto next = sorter_->next(); next;) {
    check_stop(job_.stop);
    for (const std::uint64_t hash = next->key; next && next->key == hash; next = sorter_->next()) {
      LineKind item = LineKind::unpack(next->bytes);
      const std::uint64_t item_index = item.index;
      auto sum = std::ranges::find_if(same_hash, [&](const LineKind& other) {
        return other.line_template.words == item.line_template.words;
      });
      if (sum == same_hash.end()) {
        item.index = merged.size++;
        sum = same_hash.insert(sum, std::move(item));
      } else {
        add_occurrences(sum->old_lines, item.old_lines);
        add_occurrences(sum->new_lines, item.new_lines);
        sum->line_template.widen_separators(item.line_template.separators);
      }
      if (links != nullptr) links->set(item_index, sum->index);
    }
    for (const LineKind& sum : same_hash) merged.list->add(sum.pack(scratch_));
    same_hash.clear();
  }
  merged.list->flush();
  if (links != nullptr) links->flush();
  sorter_.reset();
  return merged;
}

std::vector<std::string> KindFinder::sample() const {
  // Among equal counts the earlier kind is kept. Kinds come in hash order, so that is a fair draw.
  std::multimap<std::uint64_t, std::string, std::greater<>> by_count;
  std::size_t bytes = 0;
  std::uint64_t dropped_count = 0;
  kinds_.list->for_each([&](std::string_view packed) {
    LineKind kind = LineKind::unpack(packed);
    if (kind.count() <= dropped_count) return;
    bytes += sample_cost(kind.line_template.words);
    by_count.emplace(kind.count(), std::move(kind.line_template.words));
    while (bytes > sample_bytes) {
      const auto last = std::prev(by_count.end());
      bytes -= sample_cost(last->second);
      dropped_count = last->first;
      by_count.erase(last);
    }
  });
  std::vector<std::string> words;
  words.reserve(by_count.size());
  for (auto& entry : by_count) words.push_back(std::move(entry.second));
  return words;
}

void KindFinder::walk_kinds(const Visitor<LineKind>& visit) const {
  kinds_.list->for_each([&](std::string_view bytes) { visit(LineKind::unpack(bytes)); });
}

ShownDocument KindFinder::first_line(const Occurrences& lines) {
  return ShownDocument::from(first_lines_.get(lines.first, scratch_));
}

void KindFinder::walk_lines(
    const std::function<void(const ShownDocument&, std::uint64_t kind)>& visit) {
  links_->lines.for_each([&](std::string_view bytes) {
    Unpacker in(bytes);
    const std::uint64_t template_index = links_->template_of_entry.get(in.varint(), scratch_);
    visit(ShownDocument::take(in), links_->kind_of_template.get(template_index, scratch_));
  });
}

}  // namespace tfidf
