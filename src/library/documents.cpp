// The functions that give each document's row to a callback.
#include "library/access.hpp"
#include "pipeline/corpus.hpp"
#include "pipeline/vectorizer_core.hpp"

namespace tfidf {
namespace {

class CallbackWriter final : public RowWriter {
 public:
  CallbackWriter(const OnDocument& on_document, const Options& options)
      : on_document_(on_document), stop_(options.stop), explains_(options.weights.explain) {}

  std::unique_ptr<RowLane> make_lane() override { return std::make_unique<Caller>(*this); }

 private:
  class Caller final : public RowLane {
   public:
    explicit Caller(const CallbackWriter& writer) : writer_(writer) {}

    void prepare(Rows& /*rows*/) override {}
    void commit(Rows& rows) override {
      const std::span<const BatchTerm> terms = rows.terms();
      while (const Row* row = rows.next()) {
        if (writer_.explains_) rows.explain();
        weights_.clear();
        for (const Cell& cell : row->cells) {
          weights_.push_back({terms[cell.term].key.view(), cell.weight});
        }
        const std::string number = std::to_string(row->number);
        writer_.on_document_({row->number, row->id.value_or(number), weights_, row->factors});
        check_stop(writer_.stop_);
      }
    }

   private:
    const CallbackWriter& writer_;
    Buffer<TermWeight> weights_;
  };

  const OnDocument& on_document_;
  const std::stop_token& stop_;
  bool explains_;
};

}  // namespace

void weigh(const Input& input, const Options& options, const OnDocument& on_document) {
  CallbackWriter writer(on_document, options);
  Settings settings = resolve(options);
  const DocumentSource source = InputAccess::adapted_source(input, settings, options, {});
  run_call(settings, options.on_warning, options.stop,
           [&](Job& job) { weigh_documents(job, {{source}}, writer); });
}

void transform(const Model& model, const Input& input, const Options& options,
               const OnDocument& on_document) {
  const SharedModel& file = ModelAccess::file(model);
  CallbackWriter writer(on_document, options);
  run_call(resolve(options, {}, &file->header().recipe), options.on_warning, options.stop,
           [&](Job& job) {
             transform_documents(job, file, InputAccess::live_reading(input, job), writer);
           });
}

}  // namespace tfidf
