// Grouping sorts the records' text by group, and then counts each group as one document. A group
// that is larger than a batch is counted in parts, which the ordered stage adds up.
#include "pipeline/feed.hpp"

#include "support/text.hpp"

namespace tfidf {
namespace {

struct KeyLane : Lane {
  RawBatch batch;
  std::optional<KeyedRecords> records;
};

class GroupFeed final : public Feed {
 public:
  explicit GroupFeed(const FeedParts& feed_parts)
      : Feed(feed_parts),
        sorter_(parts().plan.sorter_bytes, parts().plan.group_bytes, parts().temp) {
    sort_records();
    Monitor& monitor = parts().task.monitor;
    monitor.bytes_done = 0;
    monitor.bytes_total = sorter_.member_bytes();
  }

  Cut read(CountLane& lane) override {
    GroupBatch& group_batch = lane.group_batch;
    if (!sorter_.next(group_batch, parts().plan.read.batch_bytes)) return Cut::end;
    // The last part's lane takes over the counts of the whole group.
    lane.units = parts().plan.units_for(group_batch.ends_group ? group_batch.group_bytes
                                                               : group_batch.members.size());
    return Cut::ready;
  }

  void count(CountLane& lane) override {
    start_counting(lane, lane.group_batch.members.size());
    Unpacker members(lane.group_batch.members.view());
    std::uint32_t number = 0;
    for (Member member = Member::take(members);;) {
      const std::string_view key = member.key;
      bool blank = true;
      bool more = true;
      naming_group(key, [&] {
        while (more && member.key == key) {
          if (!member.blank) lane.analyzer->analyze(member.text, lane.counter);
          blank = blank && member.blank;
          more = !members.done();
          if (more) member = Member::take(members);
        }
      });
      lane.counter.end_document(number++, {key}, blank);
      if (!more) return lane.counter.finish();
    }
  }

  void number(CountLane& lane) override {
    if (lane.group_batch.is_part) join(lane);
    enter(lane, parts().task.settings.input.first_id + totals().rows(),
          lane.group_batch.members.size());
    parts().task.monitor.bytes_done = totals().batch_input_bytes;
  }

 private:
  struct OpenGroup {
    bool blank = true;
    BatchCounter counter;
  };

  template <class Work>
  static void naming_group(std::string_view key, Work work) {
    try {
      work();
    } catch (const Error& error) {
      fail("group \"{}\": {}", excerpt(key, 200), error.what());
    }
  }

  void sort_records() {
    const Task& task = parts().task;
    const InputOptions& input = task.settings.input;
    Reader& reader = parts().reader;
    std::optional<Regex> pattern;
    if (input.group_pattern) pattern.emplace(*input.group_pattern, "--group-pattern");

    std::uint64_t without_key = 0;
    Flow<KeyLane>(task.monitor, task.stop, parts().plan.lanes)
        .source("read",
                [&](KeyLane& lane, bool /*alone*/) {
                  const Cut cut = reader.cut(lane.batch);
                  lane.units = parts().plan.units_for(lane.batch.size());
                  return cut;
                })
        .parallel("find groups",
                  [&](KeyLane& lane) {
                    if (!lane.records) lane.records.emplace(input.group_by.has_value(), pattern);
                    lane.records->start(parts().plan.counts_bytes(lane.batch.size()));
                    lane.batch.parse(*lane.records);
                  })
        .ordered("sort groups",
                 [&](KeyLane& lane) {
                   reader.settle(lane.batch);
                   sorter_.add(*lane.records);
                   without_key += lane.records->without_key();
                   task.monitor.documents_done += lane.records->size();
                   task.monitor.bytes_done = reader.bytes_read();
                 })
        .run();
    reader.finish();
    if (without_key > 0) {
      task.warn(fmt::format("{} {} no key for {}, and {} left out", without_key,
                            without_key == 1 ? "record has" : "records have",
                            pattern ? "--group-pattern" : "--group-by",
                            without_key == 1 ? "is" : "are"));
    }
    const StageTimer timer(task.monitor, "sort groups");
    sorter_.sort();
  }

  /// Moves a part's counts out of its lane. The last part gets back those of the whole group.
  void join(CountLane& lane) {
    Unpacker members(lane.group_batch.members.view());
    const std::string_view key = Member::take(members).key;
    if (!open_) {
      open_ = std::make_unique<OpenGroup>();
      open_->counter.start(parts().plan.group_bytes);
    }
    open_->blank = open_->blank && lane.counter.blank_documents() > 0;
    naming_group(
        key, [&] { open_->counter.add_totals(lane.counter.terms(), lane.counter.batch().ids); });
    if (!lane.group_batch.ends_group) return start_counting(lane, 0);

    open_->counter.end_document(0, {key}, open_->blank);
    open_->counter.finish();
    lane.counter = std::move(open_->counter);
    open_.reset();
  }

  GroupSorter sorter_;
  std::unique_ptr<OpenGroup> open_;
};

}  // namespace

std::unique_ptr<Feed> make_group_feed(const FeedParts& parts) {
  return std::make_unique<GroupFeed>(parts);
}

}  // namespace tfidf
