#include "pipeline/feed.hpp"

namespace tfidf {

void Feed::start_counting(CountLane& lane, std::size_t text_bytes) const {
  if (!lane.analyzer) lane.analyzer = parts_.rules.make_analyzer(parts_.plan.read.record_bytes);
  lane.counter.start(parts_.plan.counts_bytes(text_bytes));
}

void Feed::enter(CountLane& lane, std::uint64_t first_number, std::uint64_t input_bytes) {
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
  if (totals_.removed_by.empty()) totals_.removed_by = lane.analyzer->removed_by();
  parts_.task.monitor.documents_done = totals_.rows();
}

namespace {

class RecordCounter final : public RecordSink {
 public:
  RecordCounter(CountLane& lane, RecordWants wants) : lane_(lane), wants_(wants) {}

  void add(const Record& record) override {
    if (!record.blank) lane_.analyzer->analyze(record.text, lane_.counter);
    const Payload payload{record.id, record.field(0),
                          wants_.text ? std::optional(record.text) : std::nullopt};
    lane_.counter.end_document(wants_.line_numbers ? record.line : record.number, payload,
                               record.blank);
  }

 private:
  CountLane& lane_;
  RecordWants wants_;
};

class RecordFeed final : public Feed {
 public:
  RecordFeed(const FeedParts& feed_parts, RecordWants wants) : Feed(feed_parts), wants_(wants) {}

  Cut read(CountLane& lane) override {
    const Cut cut = parts().reader.cut(lane.batch);
    lane.units = parts().plan.units_for(lane.batch.size());
    return cut;
  }

  void count(CountLane& lane) override {
    start_counting(lane, lane.batch.size());
    RecordCounter counter(lane, wants_);
    lane.batch.parse(counter);
    lane.counter.finish();
  }

  void number(CountLane& lane) override {
    const InputPlace place = parts().reader.settle(lane.batch);
    lane.place.file = place.file;
    enter(lane, wants_.line_numbers ? place.first_line : place.first_number, lane.batch.size());
    parts().task.monitor.bytes_done = parts().reader.bytes_read();
  }

  void finish() override { parts().reader.finish(); }

 private:
  RecordWants wants_;
};

}  // namespace

std::unique_ptr<Feed> make_record_feed(const FeedParts& parts, RecordWants wants) {
  return std::make_unique<RecordFeed>(parts, wants);
}

}  // namespace tfidf
