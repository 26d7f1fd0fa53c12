// One function for each thing the program can do. The command and the public library are thin
// layers over these.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "analyses/rare/rare_document.hpp"
#include "counts/runs/frame.hpp"
#include "input/reader.hpp"
#include "options/settings.hpp"
#include "support/monitor.hpp"
#include "support/walk.hpp"
#include "weights/row_writer.hpp"

namespace tfidf {

class ModelFile;
struct MemoryPlan;

/// What every job is given. A job runs on `settings.resources.threads` threads, as far as
/// `tbb::global_control` allows.
struct Task {
  const Settings& settings;
  Monitor& monitor;
  Warn warn;  ///< never empty; called one call at a time
  std::stop_token stop;
  const MemoryPlan* plan = nullptr;  ///< if set, it replaces the plan that the budget gives
};

struct Documents {
  Origin origin;
  std::optional<std::string> label;  ///< the field that --label names
};

using SharedModel = std::shared_ptr<const ModelFile>;

/// Opens a model, "-" being stdin, and checks its header. Throws `Error` naming the file.
SharedModel open_model(const std::string& path, const Resources& resources);
const Recipe& recipe_of(const ModelFile& model);

void run_weigh(const Task& task, Documents documents, RowWriter& writer);
void run_fit(const Task& task, Documents documents, const WriteBytes& write);
void run_transform(const Task& task, const ModelFile& model, Documents documents,
                   RowWriter& writer);

/// The task's settings are `options` resolved against the first model. The others are opened one
/// at a time through `open`, so there may be any number of them.
void run_merge(const Task& task, const Options& options, const ModelFile& first,
               std::size_t other_count, const std::function<SharedModel(std::size_t)>& open,
               const WriteBytes& write);

void run_vocab(const Task& task, const ModelFile& model, const Report<Column>& report);

/// `model` may be null. It finds `settings.top` documents.
void run_rare(const Task& task, const ModelFile* model, Documents documents,
              const Report<RareDocument>& report);

}  // namespace tfidf
