#pragma once

#include "counts/model/model_file.hpp"
#include "pipeline/jobs.hpp"

namespace tfidf {

/// Writes a model, without the terms outside the task's limits if the header says it is pruned.
void save_model(const Task& task, const ModelHeader& header, const TermWalk& counted,
                TempSpace& temp, const WriteBytes& write);

}  // namespace tfidf
