// The paths that a run is given, and the choice among files that --include makes.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tfidf {

/// Throws `Error` if a path cannot be read, without opening any of them. Returns their total size
/// if all are regular files.
std::optional<std::uint64_t> check_paths(std::span<const std::string> paths, bool walk);

/// `type` is one such as S_IFREG. Links are followed, and "-" has no type.
bool has_file_type(const std::string& path, mode_t type);

/// The first bytes of a regular file, or of stdin if it is one, without consuming them. Anything
/// else gives none, as does a file that cannot be read.
std::string peek_at_file(const std::string& path, std::size_t bytes);

class IncludeFilter {
 public:
  explicit IncludeFilter(std::vector<std::string> globs);

  /// `name` is a file's path, or ARCHIVE/MEMBER with the member starting at `member_offset`.
  bool admits(const std::string& name, std::size_t member_offset = 0);

  /// Throws `Error` if there are globs and they admitted nothing.
  void check_used() const;

 private:
  std::vector<std::string> globs_;
  bool used_ = false;
  std::string first_refused_;
};

}  // namespace tfidf
