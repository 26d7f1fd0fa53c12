// The public functions, as a thin layer over the jobs.
#include "counts/model/model_file.hpp"
#include "output/io/output_file.hpp"
#include "pipeline/jobs.hpp"
#include "tfidf/pipeline.hpp"

namespace tfidf {

struct Model::State {
  SharedModel file;
};

struct ModelAccess {
  static Model make(SharedModel file) {
    return Model(std::make_shared<Model::State>(Model::State{std::move(file)}));
  }
  static const SharedModel& file(const Model& model) { return model.state_->file; }
};

struct Input::State {
  Origin origin;
};

struct InputAccess {
  static Input make(Origin origin) {
    return Input(std::make_shared<Input::State>(Input::State{std::move(origin)}));
  }
  static Documents documents(const Input& input) { return {input.state_->origin}; }
};

namespace {

class CallbackWriter final : public RowWriter {
 public:
  CallbackWriter(const OnDocument& on_document, const std::stop_token& stop)
      : on_document_(on_document), stop_(stop) {}

  WriterNeeds needs() const override { return {}; }
  void begin(const Shape& /*shape*/, const WriterRoom& /*room*/) override {}
  std::unique_ptr<RowLane> make_lane() override { return std::make_unique<Caller>(*this); }
  void finish() override {}

 private:
  class Caller final : public RowLane {
   public:
    explicit Caller(const CallbackWriter& writer) : writer_(writer) {}

    void prepare(Rows& /*rows*/) override {}
    void commit(Rows& rows) override {
      const std::span<const BatchTerm> terms = rows.terms();
      while (const Row* row = rows.next()) {
        weights_.clear();
        for (const Cell& cell : row->cells) {
          weights_.push_back({terms[cell.term].key.view(), cell.weight});
        }
        const std::string number = std::to_string(row->number);
        writer_.on_document_({row->number, row->id.value_or(number), weights_});
        check_stop(writer_.stop_);
      }
    }

   private:
    const CallbackWriter& writer_;
    Buffer<TermWeight> weights_;
  };

  const OnDocument& on_document_;
  const std::stop_token& stop_;
};

/// The settings and the task of one call.
class Call {
 public:
  Call(const Options& options, Job job, const Recipe* model = nullptr)
      : settings_(resolve(options, job, model)),
        task_{settings_, monitor_, options.on_warning ? options.on_warning : ignore, options.stop} {
  }

  const Task& task() const { return task_; }

  /// Runs a job that writes a model, and keeps that in a temporary file.
  Model keep_model(const std::function<void(const WriteBytes&)>& job) const {
    File file = File::temporary(settings_.resources.temp_dir);
    job([&](std::string_view bytes) { file.write(bytes); });
    return ModelAccess::make(
        ModelFile::open("the fitted model", std::move(file), settings_.resources.memory));
  }

 private:
  static void ignore(std::string_view /*warning*/) {}

  Settings settings_;
  mutable Monitor monitor_;
  Task task_;
};

}  // namespace

Input::Input(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Input Input::files(std::vector<std::string> paths) {
  // No paths are no documents: a program that found no files must not start to read stdin.
  return paths.empty() ? strings({}) : InputAccess::make(std::move(paths));
}

Input Input::stream(std::istream& bytes) {
  return InputAccess::make(&bytes);
}

Input Input::strings(std::span<const std::string> documents) {
  return generator([rest = documents]() mutable -> std::optional<std::string_view> {
    if (rest.empty()) return std::nullopt;
    return std::exchange(rest, rest.subspan(1)).front();
  });
}

Input Input::generator(std::function<std::optional<std::string_view>()> next) {
  return InputAccess::make(std::move(next));
}

Model::Model(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Model Model::load(const std::string& path, const ResourceOptions& resources) {
  return ModelAccess::make(open_model(path, resolve(resources)));
}

void Model::save(const std::string& path) const {
  OutputFile file(path, "Model::save");
  state_->file->copy_to([&](std::string_view bytes) { file.write(bytes); });
  file.commit();
}

std::uint64_t Model::document_count() const {
  return state_->file->header().documents.all();
}

std::uint64_t Model::term_count() const {
  return state_->file->terms().terms;
}

void weigh(const Input& input, const Options& options, const OnDocument& on_document) {
  const Call call(options, Job::weigh);
  CallbackWriter writer(on_document, options.stop);
  run_weigh(call.task(), InputAccess::documents(input), writer);
}

Model fit(const Input& input, const Options& options) {
  const Call call(options, Job::fit);
  return call.keep_model(
      [&](const WriteBytes& write) { run_fit(call.task(), InputAccess::documents(input), write); });
}

Model merge(std::span<const Model> models, const Options& options) {
  if (models.empty()) fail<UsageError>("merge needs at least one model");
  const ModelFile& first = *ModelAccess::file(models.front());
  const Call call(options, Job::merge, &recipe_of(first));
  const auto other = [&](std::size_t index) { return ModelAccess::file(models[index + 1]); };
  return call.keep_model([&](const WriteBytes& write) {
    run_merge(call.task(), options, first, models.size() - 1, other, write);
  });
}

void transform(const Model& model, const Input& input, const Options& options,
               const OnDocument& on_document) {
  const ModelFile& file = *ModelAccess::file(model);
  const Call call(options, Job::transform, &recipe_of(file));
  CallbackWriter writer(on_document, options.stop);
  run_transform(call.task(), file, InputAccess::documents(input), writer);
}

}  // namespace tfidf
