// Opening, fitting, merging and listing models.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "counts/model/model_file.hpp"
#include "pipeline/job.hpp"
#include "pipeline/reading.hpp"
#include "support/walk.hpp"
#include "tfidf/matrix.hpp"

namespace tfidf {

class Corpus;

using SharedModel = std::shared_ptr<const ModelFile>;

/// Opens a model, "-" being stdin, and checks its header. Throws `Error` naming the file.
SharedModel open_model(const std::string& path, const Resources& resources);

/// Writes the counts of a corpus as a model.
void save_model(Job& job, Corpus& corpus, const WriteBytes& write);

/// Counts the input, and writes the model.
void fit_model(Job& job, Reading reading, const WriteBytes& write);

/// The job's settings are `options` resolved against the first model. The others are opened one at
/// a time through `open`, so there may be any number of them.
void merge_models(Job& job, const Options& options, const ModelFile& first, std::size_t other_count,
                  const std::function<SharedModel(std::size_t)>& open, const WriteBytes& write);

/// Reports the model's kept terms in column order. Any damage is found before the first.
void list_vocabulary(Job& job, const ModelFile& model, const Report<VocabularyEntry>& report);

}  // namespace tfidf
