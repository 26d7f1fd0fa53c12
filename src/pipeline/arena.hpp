#pragma once

#include <functional>

#include "pipeline/jobs.hpp"

namespace tfidf {

/// Runs a job on the task's threads, with its temporary space.
void run_job(const Task& task, const std::function<void(TempSpace&)>& job);

}  // namespace tfidf
