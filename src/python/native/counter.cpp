#include "python/native/counter.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <cstdint>
#include <utility>

#include "counts/model/provenance.hpp"
#include "pipeline/direct_weigher.hpp"
#include "support/size.hpp"
#include "support/text.hpp"

namespace tfidf::python {
namespace {

/// Up to this much text is done before a job's threads would have started.
constexpr std::size_t small_input_bytes = 64 * kibibyte;

Settings for_plain_counts(const Settings& given) {
  Settings settings;
  settings.terms = given.terms;
  settings.cleaning = given.cleaning;
  settings.formula = {.tf = Tf::count, .idf = Idf::none, .count_blank = true};
  settings.resources = given.resources;
  return settings;
}

Reading reading_of(const Documents& documents, const Cleaning& cleaning, Handover& handover) {
  DocumentSource source{documents.paths, documents.input};
  if (documents.texts) source.origin = MemoryTable{{{"text", handover.open(*documents.texts)}}};
  source.options.unescape = source.options.unescape || cleaning.unescape;
  source.options.strip_html = source.options.strip_html || cleaning.strip_html;
  return {.sources = {std::move(source)},
          .carried = {.id = false, .fields = false},
          .wrap_analyzer = [&documents](std::unique_ptr<Analyzer> native) {
            return exact_analyzer(documents, std::move(native));
          }};
}

/// The whole input, if it is small and needs no repair; otherwise null.
const Chunk* small_input(Handover& handover) {
  const Chunk* const all = handover.peek_at_all();
  if (all == nullptr) return nullptr;
  std::size_t bytes = 0;
  for (const std::string_view text : all->texts) {
    bytes += text.size() + 1;
    if (bytes > small_input_bytes || !is_utf8(text)) return nullptr;
  }
  return all;
}

class MatrixLane final : public RowLane {
 public:
  explicit MatrixLane(Matrix& matrix) : matrix_(matrix) {}

  void prepare(Rows& rows) override { batch_.gather(rows, matrix_.type()); }
  void commit(Rows& /*rows*/) override { matrix_.append(batch_); }

 private:
  Matrix& matrix_;
  MatrixBatch batch_;
};

RowStages stages_for(Matrix& matrix) {
  return {[&matrix] { return std::make_unique<MatrixLane>(matrix); }};
}

class HashingLane final : public ScanLane {
 public:
  HashingLane(std::unique_ptr<Analyzer> native, const Documents& documents, const Hashing& hashing,
              Matrix& matrix)
      : native_(std::move(native)), documents_(documents), hashing_(hashing), matrix_(matrix) {}

  void start() override { rows_.start(hashing_); }
  void add(const Record& record) override {
    analyze_exactly(documents_, record.text, *native_, rows_);
    rows_.end_row();
  }
  void commit(const InputPlace& /*place*/) override { matrix_.append(rows_.batch()); }

 private:
  std::unique_ptr<Analyzer> native_;
  const Documents& documents_;
  HashedRows rows_;
  const Hashing& hashing_;
  Matrix& matrix_;
};

}  // namespace

CountedDocuments::CountedDocuments(const Settings& settings, const Documents& documents,
                                   bool keeps_rows)
    : call_(settings) {
  Job& job = call_.job();
  job.expects_terms = false;  // scikit-learn has its own error for an empty vocabulary
  Handover handover;
  Reading reading = reading_of(documents, settings.cleaning, handover);
  const auto count = [&] {
    corpus_.emplace(
        job, std::move(reading),
        CorpusDescription{.keep = keeps_rows ? Keep::rows_and_columns : Keep::frequencies,
                          .is_gathered = keeps_rows});
    model_ = MemoryModel::written([&](const WriteBytes& write) {
      save_model(job, *corpus_, [&](std::string_view bytes) {
        check_stop(job.stop);
        write(bytes);
      });
    });
    if (!keeps_rows) corpus_.reset();
  };
  call_.run(count, handover);
}

py::tuple CountedDocuments::take_matrix(const GivenWeights& weights, ValueType type) {
  if (!corpus_) fail("internal error: the rows were not kept");
  Matrix matrix(type);
  call_.run([&] {
#ifdef __GLIBC__
    // NumPy has just freed several arrays as long as the vocabulary, and glibc would keep them.
    if (corpus_->vocabulary().tally().columns > 100'000) malloc_trim(0);
#endif
    corpus_->replay(stages_for(matrix), Phase::writing, &weights);
    corpus_.reset();
  });
  return matrix.to_python();
}

struct TermCounter::Workspace {
  Workspace(const TermRules& rules, const Cleaning& own_cleaning)
      : weigher(rules, SIZE_MAX), cleaning(own_cleaning) {}

  /// As a reader would give the text.
  std::string_view read(std::string_view text) {
    return weigher.clean(weigher.pad(text), cleaning);
  }

  DirectWeigher weigher;
  Cleaning cleaning;
  MatrixBatch rows;
  HashedRows hashed_rows;
};

TermCounter::TermCounter(const Settings& settings)
    : settings_(for_plain_counts(settings)), rules_(settings_.terms) {}

TermCounter::~TermCounter() = default;

std::vector<std::string> TermCounter::provenance_warnings(const MemoryModel& model) const {
  std::vector<std::string> warnings;
  warn_of_other_provenance(*model.file(), rules_,
                           [&](std::string_view message) { warnings.emplace_back(message); });
  return warnings;
}

std::unique_ptr<TermCounter::Workspace> TermCounter::take_workspace() {
  if (idle_workspaces_.empty()) return std::make_unique<Workspace>(rules_, settings_.cleaning);
  std::unique_ptr<Workspace> space = std::move(idle_workspaces_.back());
  idle_workspaces_.pop_back();
  return space;
}

py::list TermCounter::terms_of(std::string_view text) {
  struct Collector final : TermSink {
    void add(std::span<const std::string_view> terms) override {
      for (const std::string_view term : terms) list.append(term);
    }
    py::list list;
  } collector;
  std::unique_ptr<Workspace> space = take_workspace();
  space->weigher.analyzer().analyze(space->read(text), collector);
  if (text.size() <= small_input_bytes) idle_workspaces_.push_back(std::move(space));
  return collector.list;
}

std::unique_ptr<CountedDocuments> TermCounter::count(const Documents& documents,
                                                     bool keeps_rows) const {
  return std::make_unique<CountedDocuments>(settings_, documents, keeps_rows);
}

py::tuple TermCounter::transform(const Documents& documents, const GivenWeights& weights,
                                 ValueType type) {
  const StartRows start_rows = [&](CountLane& lane, WeighedBatch& rows) {
    const std::span<const Entry> entries = lane.counter.terms();
    const auto terms = rows.start(lane.batch(), lane.place, entries.size(), weights.weigher);
    for (std::size_t id = 0; id < entries.size(); ++id) terms[id].key = entries[id].key;
    weights.place(terms);
  };
  Handover handover;
  Reading reading = reading_of(documents, settings_.cleaning, handover);
  if (const Chunk* all = small_input(handover)) {
    std::unique_ptr<Workspace> space = take_workspace();
    Rows& rows = space->weigher.weigh(SIZE_MAX, start_rows, [&](BatchCounter& counter) {
      for (const std::string_view text : all->texts) {
        analyze_exactly(documents, space->read(text), space->weigher.analyzer(), counter);
        counter.end_document(0, false);
      }
    });
    py::tuple arrays = space->rows.gather(rows, type).to_python();
    idle_workspaces_.push_back(std::move(space));
    return arrays;
  }

  Call call(settings_);
  Job& job = call.job();
  Matrix matrix(type);
  const auto weigh = [&] {
    const MemoryPlan plan = plan_memory(
        job,
        {.rules_bytes = rules_.memory(), .one_pass = true, .input = input_needs(reading.sources)});
    const auto feed = Feed::open(job, plan, rules_, std::move(reading));
    run_transform_graph(job, plan, *feed, start_rows, stages_for(matrix));
    feed->finish();
  };
  call.run(weigh, handover);
  return matrix.to_python();
}

py::tuple TermCounter::hash(const Documents& documents, const Hashing& hashing) {
  Handover handover;
  const Reading reading = reading_of(documents, settings_.cleaning, handover);
  if (const Chunk* all = small_input(handover)) {
    std::unique_ptr<Workspace> space = take_workspace();
    HashedRows& rows = space->hashed_rows;
    rows.start(hashing);
    for (const std::string_view text : all->texts) {
      analyze_exactly(documents, space->read(text), space->weigher.analyzer(), rows);
      rows.end_row();
    }
    py::tuple arrays = rows.batch().to_python();
    idle_workspaces_.push_back(std::move(space));
    return arrays;
  }

  Call call(settings_);
  Job& job = call.job();
  Matrix matrix(hashing.type);
  const auto scan = [&] {
    const MemoryPlan plan =
        plan_memory(job, {.rules_bytes = rules_.memory(), .input = input_needs(reading.sources)});
    Reader reader(with_locale(reading.sources, job.settings.terms.locale), {}, plan.read, job.warn);
    const auto make_lane = [&] {
      return std::make_unique<HashingLane>(rules_.make_analyzer(plan.read.record_bytes), documents,
                                           hashing, matrix);
    };
    run_scan_graph(job, plan, reader, {make_lane, "hash", "gather"});
  };
  call.run(scan, handover);
  return matrix.to_python();
}

}  // namespace tfidf::python
