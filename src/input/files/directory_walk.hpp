#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tfidf {

/// Lists the files under a directory, taking the names in each directory in byte order. Links to
/// directories are left out because they can form a cycle. Devices and pipes are left out too.
///
/// The walk holds only about `bytes` of names, so that memory stays fixed. A directory with more
/// names is read several times, and each reading keeps the next portion of them in sorted order.
class DirectoryWalk {
 public:
  DirectoryWalk(std::string root, std::size_t bytes);

  /// The path of the next file. Throws `Error` for a directory that cannot be read.
  std::optional<std::string> next();

 private:
  /// The next names of one directory.
  struct Portion {
    std::string directory;
    std::size_t most_bytes = 0;
    std::string entries;                 ///< each is its type, its name and a NUL
    std::vector<std::uint32_t> offsets;  ///< of the names that are left, with the next one last
    std::string last_taken;
    bool has_more = true;  ///< whether the directory has names after these

    std::size_t bytes() const { return entries.size() + offsets.size() * sizeof(offsets[0]); }
    void refill();
    std::string drop_last_quarter();
  };

  void enter(std::string directory, std::size_t bytes);

  std::vector<Portion> stack_;
};

}  // namespace tfidf
