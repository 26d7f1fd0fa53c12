#include "python/native/counter.hpp"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "counts/model/provenance.hpp"
#include "pipeline/vectorizer_core.hpp"
#include "support/size.hpp"
#include "support/text.hpp"

namespace tfidf::python {
namespace {

/// Up to this much text is done before a job's threads would have started.
constexpr std::size_t small_input_bytes = 64 * kibibyte;

/// The spool lasts until the matrix is complete, and would add half as much again to the peak. A
/// temporary file is about as fast, and the system can reclaim its pages.
constexpr std::size_t spool_beside_matrix = mebibyte;

/// Each lane keeps a batch's rows beside the matrix, and half a batch is no slower.
constexpr std::size_t batch_beside_matrix = 512 * kibibyte;

/// scikit-learn raises an error of its own for an empty vocabulary, and lets a row be empty.
constexpr std::string_view no_terms_warning = "no terms are left";

Settings for_plain_counts(const Settings& given) {
  Settings settings;
  settings.terms = given.terms;
  settings.formula = {.tf = Tf::count, .idf = Idf::none, .count_blank = true};
  settings.resources = given.resources;
  return settings;
}

Settings with_input_of(const Documents& documents, Settings settings) {
  settings.input = documents.input;
  return settings;
}

Reading reading_of(const Documents& documents, Handover& handover) {
  Reading reading{documents.paths, {}, {.id = false, .fields = false}};
  if (documents.texts) reading.origin = [&handover] { return handover.next(); };
  reading.make_analyzer = [&documents](std::unique_ptr<Analyzer> native) {
    auto analyzer = std::make_unique<ExactAnalyzer>(std::move(native));
    analyzer->start(documents);
    return analyzer;
  };
  return reading;
}

MemoryPlan plan_for(const Job& job, const TermRules& rules, const Origin& origin) {
  return plan_memory(
      job, {.rules_bytes = rules.memory(), .input = input_needs(origin, job.settings.input)});
}

/// The whole input, if it is small and needs no repair; otherwise null.
const Chunk* small_input(const Handover& handover) {
  const Chunk* const all = handover.only_chunk();
  if (all == nullptr) return nullptr;
  std::size_t bytes = 0;
  for (const std::string_view text : all->texts) {
    bytes += text.size() + 1;
    if (bytes > small_input_bytes || !is_utf8(text)) return nullptr;
  }
  return all;
}

class HashingLane final : public ScanLane {
 public:
  HashingLane(std::unique_ptr<Analyzer> native, const Documents& documents, const Hashing& hashing,
              Matrix& matrix)
      : analyzer_(std::move(native)), hashing_(hashing), matrix_(matrix) {
    analyzer_.start(documents);
  }

  void start(std::size_t /*memory_limit*/) override { rows_.start(hashing_); }
  void add(const Record& record) override {
    analyzer_.analyze(record, rows_);
    rows_.end_row();
  }
  void commit(const InputPlace& /*place*/) override { matrix_.append(rows_.batch()); }

 private:
  ExactAnalyzer analyzer_;
  HashedRows rows_;
  const Hashing& hashing_;
  Matrix& matrix_;
};

}  // namespace

CountedDocuments::CountedDocuments(const Settings& settings, const TermRules& rules,
                                   const Documents& documents, bool keeps_rows)
    : call_(with_input_of(documents, settings)) {
  call_.ignore_warnings(no_terms_warning);
  Handover handover(documents.texts.get());
  Job& job = call_.job();
  Reading reading = reading_of(documents, handover);
  plan_ = plan_for(job, rules, reading.origin);
  if (keeps_rows && access(job.settings.resources.temp_dir.c_str(), W_OK) == 0) {
    plan_.spool_bytes = std::min(plan_.spool_bytes, spool_beside_matrix);
  }
  if (keeps_rows) plan_.read.batch_bytes = std::min(plan_.read.batch_bytes, batch_beside_matrix);
  job.plan = &plan_;
  const auto count = [&] {
    corpus_.emplace(job, std::move(reading),
                    keeps_rows ? Keep::rows_and_columns : Keep::frequencies);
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

py::tuple CountedDocuments::take_matrix(const Weighing& weighing) {
  if (!corpus_) fail("internal error: the rows were not kept");
  MatrixWriter writer(weighing);
  call_.run([&] {
#ifdef __GLIBC__
    // NumPy has just freed several arrays as long as the vocabulary, and glibc would keep them.
    if (corpus_->vocabulary().tally().columns > 100'000) malloc_trim(0);
#endif
    corpus_->write(writer);
    corpus_.reset();
  });
  return writer.matrix().to_python();
}

struct TermCounter::Workspace {
  explicit Workspace(std::unique_ptr<Analyzer> native) : analyzer(std::move(native)) {}

  std::string_view pad(std::string_view text) {
    padded_text.resize(text.size());
    text.copy(padded_text.data(), text.size());
    return padded_text.view();
  }

  Buffer<char> padded_text;
  ExactAnalyzer analyzer;
  BatchCounter counter;
  WeighedBatch counts;
  VocabularyRows rows;
  HashedRows hashed_rows;
};

TermCounter::TermCounter(const Settings& settings)
    : settings_(for_plain_counts(settings)),
      rules_(settings_.terms),
      plain_counts_(settings_, 0, {}) {}

TermCounter::~TermCounter() = default;

std::vector<std::string> TermCounter::provenance_warnings(const MemoryModel& model) const {
  std::vector<std::string> warnings;
  warn_of_other_provenance(*model.file(), rules_,
                           [&](std::string_view message) { warnings.emplace_back(message); });
  return warnings;
}

std::unique_ptr<TermCounter::Workspace> TermCounter::take_workspace() {
  if (idle_workspaces_.empty()) return std::make_unique<Workspace>(rules_.make_analyzer());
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
  space->analyzer.text_analyzer().analyze(space->pad(text), collector);
  if (text.size() <= small_input_bytes) idle_workspaces_.push_back(std::move(space));
  return collector.list;
}

std::unique_ptr<CountedDocuments> TermCounter::count(const Documents& documents,
                                                     bool keeps_rows) const {
  return std::make_unique<CountedDocuments>(settings_, rules_, documents, keeps_rows);
}

py::tuple TermCounter::transform(const Documents& documents, const Weighing& weighing) {
  Handover handover(documents.texts.get());
  if (const Chunk* all = small_input(handover)) return transform_here(*all, documents, weighing);
  // Against a model with no terms, every term is unseen, and so is kept with its count.
  Settings settings = with_input_of(documents, settings_);
  settings.keep_unseen = true;
  Call call(std::move(settings));
  call.ignore_warnings(no_terms_warning);
  const MemoryModel no_terms = MemoryModel::written([&](const WriteBytes& write) {
    ModelHeader header{.recipe = settings_};
    record_provenance(header, rules_);
    const TermWalk nothing = [](const TermVisitor& /*visit*/) {};
    write_model(header, nothing, call.job().temp, write);
  });
  MatrixWriter writer(weighing);
  const auto weigh = [&] {
    transform_documents(call.job(), no_terms.file(), reading_of(documents, handover), writer);
  };
  call.run(weigh, handover);
  return writer.matrix().to_python();
}

py::tuple TermCounter::transform_here(const Chunk& chunk, const Documents& documents,
                                      const Weighing& weighing) {
  std::unique_ptr<Workspace> space = take_workspace();
  BatchCounter& counter = space->counter;
  space->analyzer.start(documents);
  counter.start(std::numeric_limits<std::size_t>::max());
  for (const std::string_view text : chunk.texts) {
    space->analyzer.analyze({.text = space->pad(text)}, counter);
    counter.end_document(0, {}, false);
  }
  counter.finish();

  const std::span<const Entry> entries = counter.terms();
  const auto terms = space->counts.start(counter.batch(), {}, entries.size(), plain_counts_);
  for (std::size_t id = 0; id < entries.size(); ++id) terms[id] = {entries[id].key, 1, 0};
  py::tuple arrays = space->rows.weigh(space->counts, weighing).to_python();
  idle_workspaces_.push_back(std::move(space));
  return arrays;
}

py::tuple TermCounter::hash(const Documents& documents, const Hashing& hashing) {
  Handover handover(documents.texts.get());
  if (const Chunk* all = small_input(handover)) return hash_here(*all, documents, hashing);
  Call call(with_input_of(documents, settings_));
  Job& job = call.job();
  Matrix matrix(hashing.type);
  const auto scan = [&] {
    Origin origin = reading_of(documents, handover).origin;
    const MemoryPlan plan = plan_for(job, rules_, origin);
    Reader reader(std::move(origin), job.settings.input, {}, plan.read, job.warn);
    const auto make_lane = [&] {
      return std::make_unique<HashingLane>(rules_.make_analyzer(plan.read.record_bytes), documents,
                                           hashing, matrix);
    };
    run_scan_graph(job, plan, reader, {make_lane, "hash", "gather"});
  };
  call.run(scan, handover);
  return matrix.to_python();
}

py::tuple TermCounter::hash_here(const Chunk& chunk, const Documents& documents,
                                 const Hashing& hashing) {
  std::unique_ptr<Workspace> space = take_workspace();
  HashedRows& rows = space->hashed_rows;
  space->analyzer.start(documents);
  rows.start(hashing);
  for (const std::string_view text : chunk.texts) {
    space->analyzer.analyze({.text = space->pad(text)}, rows);
    rows.end_row();
  }
  py::tuple arrays = rows.batch().to_python();
  idle_workspaces_.push_back(std::move(space));
  return arrays;
}

}  // namespace tfidf::python
