#include "pipeline/feed.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/groups/group_feed.hpp"

namespace tfidf {
namespace {

class RecordLane final : public CountLane, public RecordSink {
 public:
  explicit RecordLane(const Reading& reading)
      : carried_(reading.carried), by_line_(reading.numbers_by_line) {}

  void add(const Record& record) override {
    analyzer->analyze(record, counter);
    Payload payload;
    if (carried_.id && record.id) payload.id = *record.id;
    if (carried_.text) payload.text = record.text;
    if (carried_.fields) payload.fields = record.fields;
    counter.end_document(by_line_ ? record.line : record.number, payload, record.blank);
  }

  RawBatch raw;

 private:
  Carried carried_;
  bool by_line_;
};

class RecordFeed final : public Feed {
 public:
  RecordFeed(Job& job, const MemoryPlan& plan, const TermRules& rules, Reading reading)
      : Feed(job, plan, rules, std::move(reading)) {}

  std::unique_ptr<CountLane> make_lane() const override {
    return std::make_unique<RecordLane>(reading());
  }

  Cut read(CountLane& lane, std::size_t& units) override {
    RawBatch& raw = own(lane).raw;
    const Cut cut = reader().cut(raw);
    units = plan().units_for(raw.size());
    return cut;
  }

  void count(CountLane& lane) override {
    start_counting(lane, own(lane).raw.size());
    own(lane).raw.parse(own(lane));
    lane.counter.finish();
  }

  void number(CountLane& lane) override {
    RawBatch& raw = own(lane).raw;
    const InputPlace place = reader().settle(raw);
    lane.analyzer->commit(place);
    const bool by_line = reading().numbers_by_line;
    lane.place.file = place.file;
    lane.file_name = by_line ? place.file_name : "";
    add_to_totals(lane, by_line ? place.first_line : place.first_number, raw.size());
    job().monitor.bytes_done = reader().bytes_read();
  }

  FeedTotals finish() override {
    reader().finish();
    return Feed::finish();
  }

 private:
  static RecordLane& own(CountLane& lane) { return static_cast<RecordLane&>(lane); }
};

}  // namespace

std::unique_ptr<Feed> Feed::open(Job& job, const MemoryPlan& plan, const TermRules& rules,
                                 Reading reading) {
  if (job.settings.grouped()) return open_group_feed(job, plan, rules, std::move(reading));
  return std::make_unique<RecordFeed>(job, plan, rules, std::move(reading));
}

Feed::Feed(Job& job, const MemoryPlan& plan, const TermRules& rules, Reading reading)
    : job_(job),
      plan_(plan),
      rules_(rules),
      reading_(std::move(reading)),
      reader_(std::move(reading_.origin), job.settings.input, reading_.fields, plan.read,
              job.warn) {
  job.monitor.bytes_total = reader_.total_bytes().value_or(0);
  job.monitor.phase = Phase::counting;
}

void Feed::start_counting(CountLane& lane, std::size_t text_bytes) const {
  if (!lane.analyzer) {
    auto analyzer = rules_.make_analyzer(plan_.read.record_bytes);
    lane.analyzer = reading_.make_analyzer ? reading_.make_analyzer(std::move(analyzer))
                                           : std::make_unique<RecordAnalyzer>(std::move(analyzer));
  }
  lane.counter.start(plan_.counts_bytes(text_bytes));
}

void Feed::add_to_totals(CountLane& lane, std::uint64_t first_number, std::uint64_t input_bytes) {
  lane.place.first_number = first_number;
  lane.place.first_row = totals_.rows();
  lane.place.input_bytes = input_bytes;

  const BatchCounter& counter = lane.counter;
  const auto documents = counter.batch().documents;
  totals_.documents.blank += counter.blank_documents();
  totals_.documents.with_text += documents.size() - counter.blank_documents();
  if (!documents.empty()) totals_.last_number = first_number + documents.back().number;
  totals_.longest_id = std::max(totals_.longest_id, counter.longest_id());
  totals_.batch_input_bytes += input_bytes;
  totals_.any_term = totals_.any_term || !counter.terms().empty();
  if (totals_.removed_by.empty()) totals_.removed_by = lane.analyzer->text_analyzer().removed_by();
  job_.monitor.documents_done = totals_.rows();
}

FeedTotals Feed::finish() {
  job_.monitor.input_bytes = reader_.bytes_read();
  job_.monitor.documents = totals_.rows();
  return totals_;
}

void warn_of_no_terms(const Job& job, const FeedTotals& totals,
                      std::optional<std::string_view> later_rule) {
  if (totals.documents.with_text == 0) return;
  const TermSettings& terms = job.settings.terms;
  if (later_rule || !totals.removed_by.empty()) {
    job.warn(fmt::format("no terms are left: {} removed them all",
                         later_rule.value_or(totals.removed_by)));
  } else {
    job.warn(fmt::format("no terms are left: the text has none that {} accepts",
                         !terms.terms.empty()   ? "--terms"
                         : terms.token_pattern  ? "--token-pattern"
                         : terms.char_ngrams    ? "--char-ngrams"
                         : terms.ngrams.min > 1 ? "--ngrams"
                                                : "the --tokenizer"));
  }
}

}  // namespace tfidf
