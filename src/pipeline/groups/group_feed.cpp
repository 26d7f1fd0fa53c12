// Grouping sorts the records' text by group, and then counts each group as one document. A group
// that is larger than a batch is counted in parts, which the ordered stage adds up.
#include "pipeline/groups/group_feed.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/graphs/graphs.hpp"
#include "pipeline/groups/group_sorter.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

/// Finds the groups of a batch in parallel, and then hands its records to the sorter.
class KeyLane final : public ScanLane {
 public:
  KeyLane(KeyedRecords records, std::size_t memory_limit, GroupSorter& sorter,
          std::uint64_t& without_key, Monitor& monitor)
      : records_(std::move(records)),
        memory_limit_(memory_limit),
        sorter_(sorter),
        without_key_(without_key),
        monitor_(monitor) {}

  // Slices keep a batch within its share, so the limit is that of one record, at any thread count.
  void start() override { records_.start(memory_limit_); }
  void add(const Record& record) override { records_.add(record); }
  void commit(const InputPlace& /*place*/) override {
    sorter_.add(records_);
    without_key_ += records_.without_key();
    monitor_.documents_done += records_.size();
  }

 private:
  KeyedRecords records_;
  std::size_t memory_limit_;
  GroupSorter& sorter_;
  std::uint64_t& without_key_;
  Monitor& monitor_;
};

struct GroupLane final : CountLane {
  GroupBatch groups;
};

class GroupFeed final : public Feed {
 public:
  GroupFeed(Job& job, const MemoryPlan& plan, const TermRules& rules, Reading reading)
      : Feed(job, plan, rules, std::move(reading)), sorter_(plan.sorter, plan.groups, job.temp) {
    sort_records();
    job.monitor.bytes_done = 0;
    job.monitor.bytes_total = sorter_.member_bytes();
  }

  std::unique_ptr<CountLane> make_lane() const override { return std::make_unique<GroupLane>(); }

  Cut read(CountLane& lane, std::size_t& units) override {
    GroupBatch& groups = groups_of(lane);
    if (!sorter_.next(groups, plan().read.batch_bytes)) return Cut::end;
    // The last part's lane takes over the counts of the whole group.
    units = plan().units_for(groups.ends_group ? groups.group_bytes : groups.members.size());
    return Cut::ready;
  }

  void count(CountLane& lane) override {
    // A group has the same limit whether it comes whole or in parts.
    start_counting(lane, std::max(plan().groups.bytes(), plan().lanes_bytes));
    lane.fault = error_of([&] { count_groups(lane); });
    lane.counter.finish();
  }

  void number(CountLane& lane) override {
    if (groups_of(lane).is_part && !lane.fault) join(lane);
    add_to_totals(lane, job().settings.input.first_id + totals().rows(),
                  groups_of(lane).members.size());
    job().monitor.bytes_done = totals().batch_input_bytes;
  }

 private:
  struct OpenGroup {
    bool blank = true;
    BatchCounter counter;
  };

  static GroupBatch& groups_of(CountLane& lane) { return static_cast<GroupLane&>(lane).groups; }

  /// Adds the group's key to the message of a failure.
  template <class Work>
  static void naming_group(std::string_view key, Work work) {
    try {
      work();
    } catch (const Error& error) {
      fail("group \"{}\": {}", excerpt(key, 200), error.what());
    }
  }

  static void count_groups(CountLane& lane) {
    Analyzer& analyzer = *lane.analyzer;
    Unpacker members(groups_of(lane).members.view());
    std::uint32_t number = 0;
    bool more = true;
    for (Member member = Member::take(members); more;) {
      const std::string_view key = member.key;
      bool blank = true;
      naming_group(key, [&] {
        while (more && member.key == key) {
          if (!member.blank) analyzer.analyze(member.text, lane.counter);
          blank = blank && member.blank;
          more = !members.done();
          if (more) member = Member::take(members);
        }
        lane.counter.end_document(number++, {key}, blank);
      });
    }
  }

  void sort_records() {
    const InputOptions& input = job().settings.input;
    std::optional<Regex> pattern;
    if (input.group_pattern) pattern.emplace(*input.group_pattern, "--group-pattern");

    std::uint64_t without_key = 0;
    const auto make_key_lane = [&] {
      return std::make_unique<KeyLane>(KeyedRecords(input.group_by.has_value(), pattern),
                                       plan().lanes_bytes, sorter_, without_key, job().monitor);
    };
    run_scan_graph(job(), plan(), reader(), {make_key_lane, "find groups", "sort groups"});
    if (without_key > 0) {
      job().warn(fmt::format("{} {} no key for {}, and {} left out", without_key,
                             without_key == 1 ? "record has" : "records have",
                             pattern ? "--group-pattern" : "--group-by",
                             without_key == 1 ? "is" : "are"));
    }
    const StageTimer timer(job().monitor, "sort groups");
    sorter_.sort();
  }

  /// Moves a part's counts out of its lane. The last part gets back those of the whole group.
  void join(CountLane& lane) {
    Unpacker members(groups_of(lane).members.view());
    const std::string_view key = Member::take(members).key;
    if (!open_) {
      open_ = std::make_unique<OpenGroup>();
      open_->counter.start(plan().groups.bytes());
    }
    open_->blank = open_->blank && lane.counter.blank_documents() > 0;
    const WideIds ids = std::get<WideIds>(lane.counter.batch().ids);
    naming_group(key, [&] { open_->counter.add_totals(lane.counter.terms(), ids); });
    if (!groups_of(lane).ends_group) return start_counting(lane, 0);

    open_->counter.end_document(0, {key}, open_->blank);
    open_->counter.finish();
    lane.counter = std::move(open_->counter);
    open_.reset();
  }

  GroupSorter sorter_;
  std::unique_ptr<OpenGroup> open_;
};

}  // namespace

std::unique_ptr<Feed> open_group_feed(Job& job, const MemoryPlan& plan, const TermRules& rules,
                                      Reading reading) {
  reading.fields.clear();  // a group has no single value for a field
  if (const auto& name = job.settings.input.group_by) reading.fields = {{"--group-by", *name}};
  return std::make_unique<GroupFeed>(job, plan, rules, std::move(reading));
}

}  // namespace tfidf
