// What the files of the library share: the insides of its public handles, and the job of one call.
#pragma once

#include <memory>
#include <utility>

#include "input/input_start.hpp"
#include "pipeline/job.hpp"
#include "pipeline/models.hpp"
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
  static DocumentSource source(const Input& input, const Settings& settings) {
    return {.origin = input.state_->origin,
            .options = settings.input,
            .temp_dir = settings.resources.temp_dir};
  }
  /// For a transform, which gives rows as records arrive.
  static Reading live_reading(const Input& input, const Job& job) {
    return {{{.origin = input.state_->origin,
              .options = job.settings.input,
              .is_live = true,
              .temp_dir = job.temp.directory}}};
  }
  /// For a job without a model, whose settings the start of the input may change.
  static DocumentSource adapted_source(const Input& input, Settings& settings,
                                       const Options& options, const Purpose& purpose) {
    DocumentSource documents = source(input, settings);
    adapt_to_input(settings, documents, options, purpose, options.stop);
    return documents;
  }
};

/// Runs `work` as a job whose progress nobody watches. `warn` may be empty.
inline void run_call(const Settings& settings, const Warn& warn, const std::stop_token& stop,
                     const std::function<void(Job&)>& work) {
  Monitor monitor;
  Job job{settings, monitor, warn ? warn : [](std::string_view /*warning*/) {}, stop};
  run_job(job, [&] { work(job); });
}

}  // namespace tfidf
