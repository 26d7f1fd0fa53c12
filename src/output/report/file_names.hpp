#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace tfidf {

/// What a report calls the files of a run. A report is sent to others, so it does not say where
/// they lie: each has its own name, and only as many folders as tell it from the rest.
class FileNames {
 public:
  explicit FileNames(std::span<const std::string> paths);

  /// Shortens one of the paths, also at the start of PATH:LINE or PATH/MEMBER. Any other text stays
  /// as it is.
  std::string shorten(std::string_view text) const;

 private:
  std::map<std::string, std::string, std::less<>> name_by_path_;
};

}  // namespace tfidf
