#pragma once

#include <string>

#include "options/settings.hpp"
#include "output/report/file_names.hpp"
#include "support/monitor.hpp"

namespace tfidf {

/// What tables and reports may say about the run. None of it depends on threads, memory or the
/// time.
struct RunDescription {
  std::string command;  ///< as it could be typed
  std::string input;    ///< the names of the files
  const FileNames& file_names;
  const Settings& settings;
  const Monitor& monitor;  ///< read only when the input has ended
};

}  // namespace tfidf
