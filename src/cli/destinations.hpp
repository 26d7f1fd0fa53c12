#pragma once

#include <functional>
#include <list>

#include "cli/arguments.hpp"
#include "output/io/output_file.hpp"
#include "output/output.hpp"

namespace tfidf {

/// All the files that a command writes. None is replaced before `commit`.
class Destinations {
 public:
  /// Throws `UsageError` if binary output would go to a terminal.
  explicit Destinations(const Arguments& arguments);

  const OutputFiles& files() const { return files_; }
  const OutputStyle& style() const { return style_; }
  bool several() const { return opened_.size() > 1; }

  /// Calls `listener` before each write to a terminal or a pipe, and tells it which.
  void before_visible_write(const std::function<void(bool terminal)>& listener);

  void commit();

 private:
  OutputFile* open(const std::optional<std::string>& path, std::string_view option);

  std::list<OutputFile> opened_;  ///< the latest first
  OutputFiles files_;
  OutputStyle style_;
};

}  // namespace tfidf
