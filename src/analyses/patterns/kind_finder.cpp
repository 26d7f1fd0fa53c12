#include "analyses/patterns/kind_finder.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "analyses/patterns/parallel_chunks.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

// Learning takes about twice this, in the share of the lanes, which are gone by then.
constexpr std::size_t sample_bytes = 3 * mebibyte;

// One kind with a great many names can crowd others out of a sample. They are in the next.
constexpr int most_samples = 4;

// So many of the longest outlines take about 2 MB.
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
  put_string(scratch, outline.words);
  put_string(scratch, outline.gaps);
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
  kind.outline.words = in.string();
  kind.outline.gaps = in.string();
  return kind;
}

/// Adds up the batches of one input, and hands the tallies on when it is full.
class KindFinder::TallyTable {
 public:
  TallyTable(KindFinder& finder, Side side) : finder_(finder), side_(side) {}

  void add(SignatureBatch& batch) {
    tally_of_signature_.clear();
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (signatures_.memory() + tallies_.bytes() > finder_.memory_ / 4) spill();
      const std::uint32_t tally = signatures_.intern(batch.signature(index));
      if (tally == tallies_.size()) {
        tallies_.push_back({0, finder_.first_lines_.add(batch.first_line(index))});
      }
      tallies_[tally].count += batch.count(index);
      tally_of_signature_.push_back(finder_.tallies_ + tally);
    }
    if (!finder_.links_) return;
    batch.walk_lines([&](std::size_t index, std::string_view name) {
      line_.clear();
      put_varint(line_, tally_of_signature_[index]);
      line_.append(name);
      finder_.links_->lines.add(line_.view());
    });
  }

  void spill() {
    finder_.add_to_merge(tallies_.size(), [&](std::size_t index) {
      LineKind tally{.index = finder_.tallies_ + index,
                     .outline = Outline::of(signatures_.entries()[index].key.view())};
      tally.*side_ = tallies_[index];
      return tally;
    });
    finder_.tallies_ += tallies_.size();
    signatures_ = Dictionary();
    tallies_.clear();
  }

 private:
  KindFinder& finder_;
  Side side_;
  Dictionary signatures_;
  Buffer<Occurrences> tallies_;
  Buffer<std::uint64_t> tally_of_signature_;
  Buffer<char> line_;
};

KindFinder::LineLinks::LineLinks(std::size_t memory, TempSpace& temp)
    : lines(memory / 2, temp),
      outline_of_tally(memory / 4, temp),
      kind_of_outline(memory / 4, temp) {}

// The table and the sorter get a quarter of the memory each. The first lines, the links, the
// outlines and the kinds get an eighth each.
KindFinder::KindFinder(Job& job, const MemoryPlan& plan, bool lists_lines)
    : job_(job),
      plan_(plan),
      memory_(plan.table_bytes + plan.spool_bytes),
      rules_(job.settings.terms),
      first_lines_(memory_ / 8, job.temp) {
  if (lists_lines) links_.emplace(memory_ / 8, job.temp);
  start_merge();
}

void KindFinder::read(Reader& reader, Naming naming, Side side) {
  TallyTable table(*this, side);
  scan_signatures(
      job_, plan_, reader,
      {rules_, naming, links_.has_value(), [&](SignatureBatch& batch) { table.add(batch); }});
  const StageTimer timer(job_.monitor, "find patterns");
  table.spill();
}

void KindFinder::find_kinds() {
  job_.monitor.phase = Phase::analysing;
  const StageTimer timer(job_.monitor, "find patterns");
  first_lines_.flush();
  if (links_) links_->lines.flush();
  kinds_ = finish_merge(links_ ? &links_->outline_of_tally : nullptr);

  std::unique_ptr<SpilledList> outlines;
  for (int round = 0; round < most_samples; ++round) {
    const std::uint64_t kinds_before = kinds_.size;
    std::size_t sampled = 0;
    {
      const std::vector<std::string> words = sample();
      sampled = words.size();
      if (!value_slots_.learn(words) && outlines) break;
    }
    if (!outlines) outlines = std::move(kinds_.list);
    kinds_ = {};
    start_merge();
    add_with_values_as_holes(*outlines);
    kinds_ = finish_merge(links_ ? &links_->kind_of_outline : nullptr);
    // Text with no patterns hardly shrinks, and another sample of it would not help.
    if (sampled == kinds_before || kinds_.size > kinds_before / 10 * 9) break;
  }
  job_.monitor.terms = kinds_.size;
}

void KindFinder::start_merge() {
  sorter_.emplace(memory_ / 4, job_.temp);
}

void KindFinder::add_to_merge(std::size_t count, const std::function<LineKind(std::size_t)>& make) {
  for (std::size_t first = 0; first < count; first += items_at_once) {
    check_stop(job_.stop);
    std::vector<LineKind> items(std::min(items_at_once, count - first));
    in_parallel_chunks(items.size(),
                       [&](std::size_t index) { items[index] = make(first + index); });
    for (const LineKind& item : items) {
      sorter_->add({hash_words(item.outline.words), item.pack(scratch_)});
    }
  }
}

void KindFinder::add_with_values_as_holes(const SpilledList& outlines) {
  std::vector<std::string> waiting;
  const auto add_waiting = [&] {
    add_to_merge(waiting.size(), [&](std::size_t index) {
      LineKind item = LineKind::unpack(waiting[index]);
      value_slots_.apply(item.outline);
      return item;
    });
    waiting.clear();
  };
  outlines.walk([&](std::string_view bytes) {
    waiting.emplace_back(bytes);
    if (waiting.size() == items_at_once) add_waiting();
  });
  add_waiting();
}

KindFinder::Merged KindFinder::finish_merge(SpilledNumbers* links) {
  Merged merged{std::make_unique<SpilledList>(memory_ / 8, job_.temp)};
  sorter_->sort();
  std::vector<LineKind> same_hash;  // more than one only if hashes collide
  for (auto next = sorter_->next(); next;) {
    check_stop(job_.stop);
    for (const std::uint64_t hash = next->key; next && next->key == hash; next = sorter_->next()) {
      LineKind item = LineKind::unpack(next->bytes);
      const std::uint64_t item_index = item.index;
      auto sum = std::ranges::find_if(same_hash, [&](const LineKind& other) {
        return other.outline.words == item.outline.words;
      });
      if (sum == same_hash.end()) {
        item.index = merged.size++;
        sum = same_hash.insert(sum, std::move(item));
      } else {
        add_occurrences(sum->old_lines, item.old_lines);
        add_occurrences(sum->new_lines, item.new_lines);
        sum->outline.widen_gaps(item.outline.gaps);
      }
      if (links != nullptr) links->set(item_index, sum->index);
    }
    for (const LineKind& sum : same_hash) merged.list->add(sum.pack(scratch_));
    same_hash.clear();
  }
  merged.list->flush();
  sorter_.reset();
  return merged;
}

std::vector<std::string> KindFinder::sample() const {
  // Among equal counts the earlier is kept. That is the order of hashes, and so a fair draw.
  std::multimap<std::uint64_t, std::string, std::greater<>> by_count;
  std::size_t bytes = 0;
  std::uint64_t dropped_count = 0;
  kinds_.list->walk([&](std::string_view packed) {
    LineKind kind = LineKind::unpack(packed);
    if (kind.count() <= dropped_count) return;
    bytes += sample_cost(kind.outline.words);
    by_count.emplace(kind.count(), std::move(kind.outline.words));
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
  kinds_.list->walk([&](std::string_view bytes) { visit(LineKind::unpack(bytes)); });
}

ShownDocument KindFinder::first_line(const Occurrences& lines) {
  Unpacker in(first_lines_.at(lines.first, scratch_));
  return ShownDocument::take(in);
}

void KindFinder::walk_lines(
    const std::function<void(const ShownDocument&, std::uint64_t kind)>& visit) {
  links_->lines.walk([&](std::string_view bytes) {
    Unpacker in(bytes);
    const std::uint64_t outline = links_->outline_of_tally.get(in.varint());
    visit(ShownDocument::take(in), links_->kind_of_outline.get(outline));
  });
}

}  // namespace tfidf
