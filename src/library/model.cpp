#include "library/access.hpp"
#include "output/io/output_file.hpp"

namespace tfidf {
namespace {

/// Runs a job that writes a model, and keeps that in a temporary file.
Model keep_model(const Options& options, const Settings& settings,
                 const std::function<void(Job&, const WriteBytes&)>& work) {
  File file = File::temporary(settings.resources.temp_dir);
  run_call(settings, options.on_warning, options.stop,
           [&](Job& job) { work(job, [&](std::string_view bytes) { file.write(bytes); }); });
  return ModelAccess::make(
      ModelFile::open("the fitted model", std::move(file), settings.resources.memory));
}

}  // namespace

Model::Model(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Model Model::load(const std::string& path, const ResourceOptions& resources) {
  return ModelAccess::make(open_model(path, resolve(resources)));
}

void Model::save(const std::string& path) const {
  OutputFile file = open_compressed_by_name(path, "Model::save");
  state_->file->copy_to([&](std::string_view bytes) { file.write(bytes); });
  file.commit();
}

std::uint64_t Model::document_count() const {
  return state_->file->header().documents.all();
}

std::uint64_t Model::term_count() const {
  return state_->file->terms().terms;
}

Model fit(const Input& input, const Options& options) {
  const Purpose purpose{.writes_model = true};
  Settings settings = resolve(options, purpose);
  const DocumentSource source = InputAccess::adapted_source(input, settings, options, purpose);
  return keep_model(options, settings,
                    [&](Job& job, const WriteBytes& write) { fit_model(job, {{source}}, write); });
}

Model merge(std::span<const Model> models, const Options& options) {
  if (models.empty()) fail<UsageError>("merge needs at least one model");
  const ModelFile& first = *ModelAccess::file(models.front());
  const auto other = [&](std::size_t index) { return ModelAccess::file(models[index + 1]); };
  const Settings settings = resolve(options, {.writes_model = true}, &first.header().recipe);
  return keep_model(options, settings, [&](Job& job, const WriteBytes& write) {
    merge_models(job, options, first, models.size() - 1, other, write);
  });
}

}  // namespace tfidf
