#include "tfidf/vectorizer.hpp"

#include <mutex>
#include <optional>

#include "library/access.hpp"
#include "pipeline/vectorizer_core.hpp"
#include "weights/row_batcher.hpp"

namespace tfidf {
namespace {

class RowBatchWriter final : public RowWriter {
 public:
  explicit RowBatchWriter(const OnRows& on_rows) : on_rows_(on_rows) {}

  bool needs_columns() const override { return true; }
  std::unique_ptr<RowLane> make_lane() override { return std::make_unique<Gatherer>(on_rows_); }

 private:
  class Gatherer final : public RowLane {
   public:
    explicit Gatherer(const OnRows& on_rows) : on_rows_(on_rows) {}

    void prepare(Rows& rows) override { batcher_.gather(rows); }
    void commit(Rows& /*rows*/) override {
      if (batcher_.batch().size() > 0) on_rows_(batcher_.batch());
    }

   private:
    const OnRows& on_rows_;
    RowBatcher batcher_;
  };

  const OnRows& on_rows_;
};

}  // namespace

struct Vectorizer::State {
  State(const SharedModel& model, const Options& options)
      : settings(resolve(options, {}, &model->header().recipe)),
        warn([this, listener = options.on_warning](std::string_view message) {
          const std::lock_guard lock(warning_mutex);
          if (listener) listener(message);
        }) {
    if (settings.keep_unseen) {
      fail<UsageError>(
          "--keep-unseen cannot be used with a Vectorizer, which has no column for them");
    }
    // Any later input may turn out to be JSON.
    run_call(settings, warn, options.stop,
             [&](Job& job) { core.emplace(job, model, InputNeeds{.json = true}); });
  }

  Settings settings;
  std::mutex warning_mutex;  ///< so that warnings come one at a time, even from several calls
  Warn warn;
  std::optional<VectorizerCore> core;
};

Vectorizer::Vectorizer(const Model& model, const Options& options)
    : state_(std::make_shared<State>(ModelAccess::file(model), options)) {}

std::uint64_t Vectorizer::column_count() const {
  return state_->core->vocabulary().tally().columns;
}

void Vectorizer::for_each_column(const std::function<void(const VocabularyEntry&)>& visit) const {
  state_->core->vocabulary().entries()(visit);
}

void Vectorizer::transform(const Input& input, const OnRows& on_rows,
                           const std::stop_token& stop) const {
  RowBatchWriter writer(on_rows);
  run_call(state_->settings, state_->warn, stop, [&](Job& job) {
    state_->core->transform(job, InputAccess::live_reading(input, job), writer);
  });
}

void Vectorizer::transform(std::string_view document, const OnRows& on_rows) const {
  state_->core->transform(document, state_->warn, on_rows);
}

}  // namespace tfidf
