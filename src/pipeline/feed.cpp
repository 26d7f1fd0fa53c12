#include "pipeline/feed.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <utility>

#include "input/bytes/search.hpp"
#include "pipeline/groups/group_feed.hpp"
#include "pipeline/record_slicer.hpp"

namespace tfidf {
namespace {

class RecordLane final : public CountLane, public RecordSink, LineEnds {
 public:
  RecordLane(const Reading& reading, const MemoryPlan& plan)
      : chooser(reading.chooser != nullptr ? reading.chooser->make_lane() : nullptr),
        plan_(plan),
        analyses_blank_(static_cast<bool>(reading.wrap_analyzer)),
        carried_(reading.carried),
        by_line_(reading.numbers_by_line) {}

  void add(const Record& record) override {
    if (slicer.admit(record)) return count(record);
    ++later.rows;
    later.last_number = number_of(record);
    if (carried_.id && record.id) later.longest_id = std::max(later.longest_id, record.id->size());
  }

  void add_lines(std::string_view lines, const Record& first, std::uint32_t& added) override {
    if (chooser || !slicer.has_room_for_lines(lines.size())) return;
    if (opens_slice) counter.set_memory_limit(plan_.document_bytes(lines.size()));
    lines_ = {.rest = lines, .first_number = number_of(first), .ended = &added};
    if (!analyzer->analyze_lines(lines, sink(), *this)) return;
    opens_slice = false;
    slicer.admit_lines(lines.size());
  }

  bool has_more_slices() const override { return slicer.has_more(); }

  void count_next_slice() {
    const auto counting = [this](const Record& record) { count(record); };
    place.first_row += counter.batch().documents.size();
    place.input_bytes = 0;
    counter.start(plan_.counts_bytes(0), sieve ? nullptr : &word_rules);
    opens_slice = true;
    if (const auto error = error_of([&] { slicer.next_slice(counting); })) fault = error;
  }

  RawBatch raw;
  RecordSlicer slicer;
  std::unique_ptr<RecordChooser::Lane> chooser;
  InputPlace input_place;
  /// The records that wait for a later slice.
  struct Later {
    std::uint64_t rows = 0;
    std::uint64_t last_number = 0;
    std::size_t longest_id = 0;
  } later;
  bool opens_slice = false;

 private:
  TermSink& sink() { return sieve ? static_cast<TermSink&>(*sieve) : counter; }

  std::uint32_t number_of(const Record& record) const {
    return by_line_ ? record.line : record.number;
  }

  std::string_view text_to_carry(std::string_view text) {
    if (!carried_.as_digest) return text;
    const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
    std::memcpy(digest_.data(), &hash, sizeof hash);
    return {digest_.data(), sizeof hash};
  }

  void count(const Record& record) {
    if (opens_slice) [[unlikely]] {
      // Only a slice's first document can need this much: one so large has a slice to itself.
      counter.set_memory_limit(plan_.document_bytes(record.text.size()));
      opens_slice = false;
    }
    if (chooser && !chooser->choose(record)) return counter.end_document(number_of(record), true);
    if (!record.blank || analyses_blank_) analyzer->analyze(record.text, sink());
    if (sieve && !sieve->end_document())
      return counter.end_document(number_of(record), record.blank);
    Payload payload;
    if (carried_.id && record.id) payload.id = *record.id;
    if (carried_.text) payload.text = text_to_carry(record.text);
    if (carried_.fields) payload.fields = record.fields;
    counter.end_document(number_of(record), payload, record.blank);
  }

  void end_line(bool has_words) override {
    const std::uint32_t number = lines_.first_number + *lines_.ended;
    const bool carries_text = (!sieve || sieve->end_document()) && carried_.text;
    if (has_words && !carries_text) {
      counter.end_document(number, false);
    } else {
      std::string_view line;
      for (; lines_.taken <= *lines_.ended; ++lines_.taken) line = take_line(lines_.rest);
      counter.end_document(number, {.text = carries_text ? text_to_carry(line) : ""},
                           is_blank_text(line));
    }
    ++*lines_.ended;
  }

  /// The lines that are being analyzed together. They are split only as far as one's text is
  /// needed.
  struct Lines {
    std::string_view rest;  ///< follows those that were taken
    std::uint32_t first_number = 0;
    std::uint32_t* ended = nullptr;  ///< how many so far
    std::uint32_t taken = 0;
  } lines_;

  const MemoryPlan& plan_;
  bool analyses_blank_;
  Carried carried_;
  bool by_line_;
  std::array<char, sizeof(XXH128_hash_t) + padding> digest_{};
};

class RecordFeed final : public Feed {
 public:
  RecordFeed(Job& job, const MemoryPlan& plan, const TermRules& rules, Reading reading)
      : Feed(job, plan, rules, std::move(reading)) {}

  std::unique_ptr<CountLane> make_lane() const override {
    return std::make_unique<RecordLane>(reading(), plan());
  }

  Cut read(CountLane& lane, std::size_t& units) override {
    RawBatch& raw = own(lane).raw;
    const Cut cut = reader().cut(raw);
    units = plan().units_for(raw.size());
    return cut;
  }

  void count(CountLane& lane) override {
    RecordLane& records = own(lane);
    start_counting(lane, plan().counts_bytes(records.raw.size()));
    records.slicer.start(job(), plan(), records.raw.size());
    records.later = {};
    records.opens_slice = true;
    records.raw.parse(records);
    finish_counting(lane);
  }

  void number(CountLane& lane) override {
    RecordLane& records = own(lane);
    const InputPlace& place = records.input_place = reader().next_place(records.raw);
    records.slicer.set_place(place);
    lane.fault = error_of([&] { reader().settle(records.raw); });
    if (records.chooser) records.chooser->commit(place);
    const bool by_line = reading().numbers_by_line;
    lane.file_name = by_line ? place.file_name : "";
    add_to_totals(lane, by_line ? place.first_line : place.first_number, records.raw.size());
    if (lane.has_more_slices()) {
      // The next batch needs its first row now. `finish` moves the blank ones out of this count.
      totals().documents.with_text += records.later.rows;
      totals().last_number = lane.place.first_number + records.later.last_number;
      totals().longest_id = std::max(totals().longest_id, records.later.longest_id);
    }
    if (place.source == 0) totals().first_source_rows = totals().rows();
    job().monitor.bytes_done = reader().bytes_read();
  }

  void count_next_slice(CountLane& lane) override {
    RecordLane& records = own(lane);
    records.count_next_slice();
    finish_counting(lane);
    if (records.chooser) records.chooser->commit(records.input_place);
    later_blank_ += lane.counter.blank_documents();
    if (!lane.counter.terms().empty()) any_later_term_ = true;
  }

  FeedTotals finish() override {
    reader().finish();
    totals().documents.with_text -= later_blank_;
    totals().documents.blank += later_blank_;
    totals().any_term = totals().any_term || any_later_term_;
    totals().uncounted_tokens = uncounted_tokens_;
    return Feed::finish();
  }

 private:
  static RecordLane& own(CountLane& lane) { return static_cast<RecordLane&>(lane); }

  void finish_counting(CountLane& lane) {
    if (lane.sieve) uncounted_tokens_ += lane.sieve->end_batch();
    lane.counter.finish();
  }

  std::atomic<std::uint64_t> later_blank_ = 0;
  std::atomic<std::uint64_t> uncounted_tokens_ = 0;
  std::atomic<bool> any_later_term_ = false;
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
      reader_(with_locale(std::move(reading_.sources), job.settings.terms.locale), reading_.fields,
              plan.read, job.warn, reading_.matching) {
  job.monitor.bytes_total = reader_.total_bytes().value_or(0);
  job.monitor.phase = Phase::counting;
}

void Feed::start_counting(CountLane& lane, std::size_t memory_limit) const {
  if (!lane.analyzer) {
    lane.analyzer = rules_.make_analyzer(plan_.read.record_bytes, lane.word_rules);
    if (reading_.wrap_analyzer) lane.analyzer = reading_.wrap_analyzer(std::move(lane.analyzer));
    if (reading_.sought != nullptr) {
      // The counter of a sieved batch leaves nearly all of its memory unused.
      lane.sieve.emplace(*reading_.sought, lane.word_rules, lane.counter,
                         plan_.counts_bytes(0) / 2);
    }
  }
  lane.counter.start(memory_limit, lane.sieve ? nullptr : &lane.word_rules);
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
  if (totals_.removed_by.empty()) totals_.removed_by = lane.word_rules.removed_by();
  if (totals_.removed_by.empty()) totals_.removed_by = lane.analyzer->removed_by();
  job_.monitor.documents_done = totals_.rows();
}

FeedTotals Feed::finish() {
  job_.monitor.input_bytes = reader_.bytes_read();
  job_.monitor.first_source_size = reader_.first_source_size();
  job_.monitor.documents = totals_.rows();
  return totals_;
}

void warn_of_no_terms(const Job& job, const FeedTotals& totals,
                      std::optional<std::string_view> later_rule) {
  if (totals.documents.with_text == 0 || !job.expects_terms) return;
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
