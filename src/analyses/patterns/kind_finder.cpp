#include "analyses/patterns/kind_finder.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <string>
#include <utility>
#include <vector>

#include "support/parallel.hpp"

namespace tfidf {
namespace {

// One kind with a great many names can fill a sample. Once its names are variables it takes one
// place, so a further sample reaches the kinds that it crowded out.
constexpr int most_samples = 4;

// Templates are made in parallel, this many at a time. That takes up to about 2 MB.
constexpr std::size_t items_at_once = 256;
constexpr std::size_t items_per_task = 32;

// Years can be given to times only when all have been read. Until then, an entry's span holds the
// bits of its `EntryTimes`.
TimeSpan undecided_span(const EntryTimes& times) {
  return std::bit_cast<TimeSpan>(times);
}

TimeSpan decided_span(const TimeSpan& undecided, const Timeline& timeline, TimeZone& zone) {
  const auto times = std::bit_cast<EntryTimes>(undecided);
  if (times.first.empty()) return {};
  return {timeline.instant_of(times.first, zone), timeline.instant_of(times.last, zone)};
}

bool is_alarming(const LineKind& kind) {
  return kind.severity() >= Severity::warn;
}

}  // namespace

/// Counts the masked lines of one input. When the table is full, its entries go to the sorter.
class KindFinder::LineTable {
 public:
  explicit LineTable(KindFinder& finder) : finder_(finder) {}

  void add(MaskedBatch& batch) {
    entry_of_line_.clear();
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (!finder_.quarter_.holds(keys_.memory() + entries_.bytes())) spill();
      const std::uint32_t id = keys_.intern(batch.key(index));
      if (id == entries_.size()) {
        const EntryKey key(batch.key(index).view());
        entries_.push_back({finder_.add_first_line(finder_.line_count_ + batch.lines_before(index),
                                                   key.masked_line, batch.first_line(index))});
      }
      TableEntry& entry = entries_[id];
      entry.count += batch.count(index);
      entry.times.add(batch.times(index).first);
      entry.times.add(batch.times(index).last);
      finder_.timeline_.add(batch.times(index).first);
      entry_of_line_.push_back(entry.index);
    }
    finder_.line_count_ += batch.line_count();
    if (!finder_.links_) return;
    batch.walk_lines([&](std::size_t index, const ListedLine& line) {
      line_.clear();
      put_varint(line_, entry_of_line_[index]);
      put_varint(line_, EntryKey(batch.key(index).view()).tag.is_old);
      put_fixed(line_, line.time);
      put_string(line_, line.values);
      line_.append(line.name);
      finder_.links_->lines.add(line_.view());
    });
  }

  void spill() {
    finder_.add_to_merge(entries_.size(), [&](std::size_t id) {
      const EntryKey key(keys_.entries()[id].key.view());
      const auto& [index, count, times] = entries_[id];
      LineKind entry{.index = index, .line_template = key.line_template()};
      Occurrences& lines = key.tag.is_old != 0 ? entry.old_lines : entry.new_lines;
      lines = {count, index, undecided_span(times)};
      return entry;
    });
    keys_ = Dictionary();
    entries_.clear();
  }

 private:
  struct TableEntry {
    std::uint64_t index;
    std::uint64_t count = 0;
    EntryTimes times;
  };

  KindFinder& finder_;
  Dictionary keys_;
  Buffer<TableEntry> entries_;
  Buffer<std::uint64_t> entry_of_line_;
  Buffer<char> line_;
};

KindFinder::LineLinks::LineLinks(std::array<Budget, 2> shares, TempSpace& temp)
    : lines(shares[0], temp, 24), template_of_entry(shares[1], temp) {}

KindFinder::KindFinder(Job& job, const MemoryPlan& plan, LineDetail detail)
    : job_(job),
      plan_(plan),
      detail_(detail),
      quarter_((plan.table + plan.spool).split(1, 3)[0]),
      per_list_(quarter_.split(1, 1)[0]),
      per_link_(per_list_.split(1, 4)[0]),
      mask_rules_(job.settings.terms),
      first_lines_(per_list_, job.temp),
      kind_of_template_(per_link_, job.temp) {
  if (detail != LineDetail::none)
    links_.emplace(std::array{per_link_ + per_link_, per_link_}, job.temp);
  sorter_.emplace(quarter_, job_.temp);
}

std::uint64_t KindFinder::read(Reader& reader, const LogReading& reading) {
  LineTable table(*this);
  const std::uint64_t timeless = scan_masked_lines(
      job_, plan_, reader,
      {mask_rules_, reading, detail_, [&](MaskedBatch& batch) { table.add(batch); }});
  const StageTimer timer(job_.monitor, "find patterns");
  table.spill();
  return timeless;
}

void KindFinder::add_saved(LineKind saved, const ShownDocument& first) {
  Row row;
  row.number = first.number;
  row.id = first.id;
  row.text = first.text;
  scratch_.clear();
  ShownDocument::put(scratch_, row);
  saved.index = add_first_line(std::nullopt, {}, scratch_.view());
  Occurrences& lines = saved.new_lines.count > 0 ? saved.new_lines : saved.old_lines;
  lines.first = saved.index;
  const auto time_at = [&](std::int64_t instant) {
    return lines.times.empty() ? RecordTime() : RecordTime({.wall = instant, .offset = 0}, zone_);
  };
  lines.times = undecided_span({time_at(lines.times.first), time_at(lines.times.last)});
  sorter_->add({saved.line_template.hash(), saved.pack(scratch_)});
}

std::uint64_t KindFinder::add_first_line(std::optional<std::uint64_t> position,
                                         std::string_view masked_line, std::string_view document) {
  first_line_.clear();
  put_varint(first_line_, position ? *position + 1 : 0);
  put_string(first_line_, detail_ == LineDetail::values ? masked_line : "");
  first_line_.append(document);
  return first_lines_.add(first_line_.view());
}

FirstLine KindFinder::first_line(std::uint64_t key) {
  Unpacker in(first_lines_.get(key, first_line_));
  const std::uint64_t place = in.varint();
  return {place > 0 ? std::optional(place - 1) : std::nullopt, in.string(),
          ShownDocument::take(in)};
}

void KindFinder::merge_entries() {
  job_.monitor.phase = Phase::analysing;
  first_lines_.flush();
  if (links_) links_->lines.flush();
  timeline_.finish();
  templates_ = finish_merge(links_ ? &links_->template_of_entry : nullptr, [&](LineKind& entry) {
    Occurrences& lines = entry.new_lines.count > 0 ? entry.new_lines : entry.old_lines;
    lines.times = decided_span(lines.times, timeline_, zone_);
  });
}

void KindFinder::find_kinds() {
  const StageTimer timer(job_.monitor, "find patterns");
  merge_entries();
  learn_and_merge(
      rules_, templates(), &LineKind::count,
      [&](LineKind& member, Buffer<char>& /*scratch*/) { rules_.apply(member.line_template); });
}

void KindFinder::find_kinds_against_old() {
  const StageTimer timer(job_.monitor, "find patterns");
  merge_entries();
  // If new errors could show that a word varies, the more of them came, the fewer would be new. New
  // paths could likewise open their own folder.
  const auto trusted_count = [](const LineKind& kind) {
    const bool is_request = kind.line_template.record_class.is_request;
    return is_alarming(kind) || is_request ? kind.old_lines.count : kind.count();
  };
  learn_and_merge(
      rules_, templates(), trusted_count,
      [&](LineKind& member, Buffer<char>& /*scratch*/) { rules_.apply(member.line_template); });
  remember_old_kinds();

  bool has_unseen = false;
  templates()(
      [&](const LineKind& member) { has_unseen = has_unseen || member.old_lines.count == 0; });
  if (!has_unseen) return;
  // The novel templates are then merged among themselves, so that one new error is one row.
  std::optional<VariableRules> novel_rules;
  std::atomic<bool> has_novel = false;
  const auto generalise = [&](LineKind& member, Buffer<char>& scratch) {
    LineTemplate& line_template = member.line_template;
    if (member.old_lines.count > 0) return rules_.apply(line_template);
    if (!is_news(line_template, scratch) || !line_template.record_class.is_novel) return;
    has_novel = true;
    if (novel_rules) novel_rules->apply(line_template);
  };
  merge_templates(generalise);
  if (!has_novel) return;
  const auto novel_count = [](const LineKind& kind) {
    return kind.line_template.record_class.is_novel ? kind.count() : 0;
  };
  learn_and_merge(novel_rules.emplace(), kinds(), novel_count, generalise);
}

void KindFinder::remember_old_kinds() {
  old_kinds_.emplace(per_link_, job_.temp);
  kinds()([&](const LineKind& kind) {
    if (kind.old_lines.count > 0) old_kinds_->add_kind(kind);
  });
  old_kinds_->finish();
  if (kinds_.size == templates_.size) return;
  Buffer<char> scratch;
  templates()([&](const LineKind& member) {
    check_stop(job_.stop);
    if (member.old_lines.count == 0) return;
    const LineKind kind = LineKind::unpack(kinds_.list->get(kind_of(member), scratch));
    old_kinds_->add_template(member, kind.line_template);
  });
}

bool KindFinder::is_news(LineTemplate& line_template, Buffer<char>& scratch) const {
  LineTemplate kind = line_template;
  rules_.apply(kind);
  const std::uint64_t old_count = old_kinds_->count_of(kind, scratch);
  if (old_count > 0 && old_kinds_->breaks_closed_place(line_template, kind, old_count)) {
    line_template.record_class.is_novel = true;
    return true;
  }
  line_template = std::move(kind);
  if (old_count > 0) return false;
  RecordClass& record_class = line_template.record_class;
  record_class.is_novel = record_class.severity >= Severity::warn || record_class.is_request;
  return true;
}

void KindFinder::learn_and_merge(VariableRules& rules, const Walk<LineKind>& start,
                                 const TeachingCount& count_of, const Generalise& generalise) {
  rules.start(start, count_of);
  for (int round = 0; round < most_samples; ++round) {
    const std::uint64_t kinds_before = kinds_.list ? kinds_.size : templates_.size;
    bool is_whole = false;
    {
      const TemplateSample sample(round == 0 ? start : kinds(), count_of);
      is_whole = sample.is_whole;
      if (!rules.learn(sample) && round > 0) break;
    }
    merge_templates(generalise);
    // Text with no patterns hardly shrinks, and another sample of it would not help.
    if (is_whole || kinds_.size > kinds_before / 10 * 9) break;
  }
}

void KindFinder::merge_templates(const Generalise& generalise) {
  kinds_ = {};
  sorter_.emplace(quarter_, job_.temp);
  std::vector<std::string> waiting;
  std::vector<Buffer<char>> scratches(items_at_once / items_per_task);
  const auto add_waiting = [&] {
    add_to_merge(waiting.size(), [&](std::size_t index) {
      LineKind member = LineKind::unpack(waiting[index]);
      member.open_places.clear();
      generalise(member, scratches[index / items_per_task]);
      return member;
    });
    waiting.clear();
  };
  templates_.list->for_each([&](std::string_view bytes) {
    waiting.emplace_back(bytes);
    if (waiting.size() == items_at_once) add_waiting();
  });
  add_waiting();
  kinds_ = finish_merge(&kind_of_template_);
  job_.monitor.terms = kinds_.size;
}

void KindFinder::add_to_merge(std::size_t count, const std::function<LineKind(std::size_t)>& make) {
  for (std::size_t first = 0; first < count; first += items_at_once) {
    check_stop(job_.stop);
    std::vector<LineKind> items(std::min(items_at_once, count - first));
    in_parallel_chunks(items.size(), items_per_task,
                       [&](std::size_t index) { items[index] = make(first + index); });
    for (const LineKind& item : items)
      sorter_->add({item.line_template.hash(), item.pack(scratch_)});
  }
}

KindFinder::Merged KindFinder::finish_merge(SpillArray<std::uint64_t>* links,
                                            const std::function<void(LineKind&)>& prepare) {
  Merged merged{std::make_unique<SpillList>(per_list_, job_.temp)};
  sorter_->sort();
  std::vector<LineKind> same_hash;  // more than one only if hashes collide
  for (auto next = sorter_->next(); next;) {
    check_stop(job_.stop);
    for (const std::uint64_t hash = next->key; next && next->key == hash; next = sorter_->next()) {
      LineKind item = LineKind::unpack(next->bytes);
      if (prepare) prepare(item);
      const std::uint64_t item_index = item.index;
      auto sum = std::ranges::find_if(same_hash, [&](const LineKind& other) {
        return other.line_template.is_same_kind(item.line_template);
      });
      if (sum == same_hash.end()) {
        item.index = merged.size++;
        sum = same_hash.insert(sum, std::move(item));
      } else {
        sum->add(item);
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

Walk<LineKind> KindFinder::walk_of(const SpillList& list) {
  return [&list](const Visitor<LineKind>& visit) {
    list.for_each([&](std::string_view bytes) { visit(LineKind::unpack(bytes)); });
  };
}

void KindFinder::walk_lines(const Visitor<SortedLine>& visit) {
  links_->lines.for_each([&](std::string_view bytes) {
    check_stop(job_.stop);
    Unpacker in(bytes);
    const std::uint64_t entry = in.varint();
    const bool is_old = in.varint() != 0;
    const auto time = in.fixed<RecordTime>();
    const std::uint64_t member = links_->template_of_entry.get(entry, scratch_);
    visit({kind_of_template_.get(member, scratch_), entry, is_old,
           time.empty() ? std::nullopt : std::optional(timeline_.instant_of(time, zone_)),
           in.string(), ShownDocument::take(in)});
  });
}

}  // namespace tfidf
