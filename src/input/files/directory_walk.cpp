#include "input/files/directory_walk.hpp"

#include <dirent.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "support/error.hpp"
#include "support/handle.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

/// Returns DT_REG for a file or a link to one, and DT_DIR for a directory that is not a link.
int resolve_type(const std::string& path, int listed) {
  struct stat status {};
  if (listed == DT_UNKNOWN && lstat(path.c_str(), &status) == 0) listed = IFTODT(status.st_mode);
  const bool links_to_file =
      listed == DT_LNK && stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
  return links_to_file ? DT_REG : listed;
}

/// Orders offsets into `entries` by their names, from last to first.
auto by_falling_name(const std::string& entries) {
  return [names = entries.data()](std::uint32_t left, std::uint32_t right) {
    return std::strcmp(names + left, names + right) > 0;
  };
}

}  // namespace

DirectoryWalk::DirectoryWalk(std::string root, std::size_t bytes) {
  enter(std::move(root), bytes);
}

void DirectoryWalk::enter(std::string directory, std::size_t bytes) {
  stack_.push_back({std::move(directory), std::clamp(bytes, 16 * kibibyte, gibibyte)});
}

std::optional<std::string> DirectoryWalk::next() {
  while (!stack_.empty()) {
    Portion& portion = stack_.back();
    if (portion.offsets.empty() && portion.has_more) portion.refill();
    if (portion.offsets.empty()) {
      stack_.pop_back();
      continue;
    }
    const char* name = portion.entries.data() + portion.offsets.back();
    portion.offsets.pop_back();
    portion.last_taken = name;
    std::string path = portion.directory + (portion.directory.ends_with('/') ? "" : "/") + name;
    const int type = resolve_type(path, name[-1]);
    if (type == DT_REG) return path;
    if (type != DT_DIR) continue;
    // A subdirectory gets the memory that its parent's names leave free. It gets at least a quarter
    // of the parent's limit, or it would have to be read too many times.
    const std::size_t left = portion.most_bytes - std::min(portion.bytes(), portion.most_bytes);
    enter(std::move(path), std::max(left, portion.most_bytes / 4));
  }
  return std::nullopt;
}

void DirectoryWalk::Portion::refill() {
  const Handle<DIR, closedir> listing(opendir(directory.c_str()));
  if (!listing) fail("{}: {}", directory, system_message());
  entries.clear();
  has_more = false;
  std::string first_dropped;
  while (true) {
    errno = 0;
    const dirent* entry = readdir(listing.get());
    if (entry == nullptr) break;
    const std::string_view name = entry->d_name;
    if (name <= last_taken || (has_more && name >= first_dropped)) continue;
    if (name == "." || name == "..") continue;
    entries += static_cast<char>(entry->d_type);
    offsets.push_back(entries.size());
    entries.append(name.data(), name.size() + 1);
    if (bytes() > most_bytes) {
      first_dropped = drop_last_quarter();
      has_more = true;
    }
  }
  if (errno != 0) fail("{}: {}", directory, system_message());
  std::ranges::sort(offsets, by_falling_name(entries));
}

/// Makes room by dropping the quarter of the names that sort last. Returns the smallest name
/// dropped.
std::string DirectoryWalk::Portion::drop_last_quarter() {
  const auto boundary = offsets.begin() + std::ssize(offsets) / 4;
  std::nth_element(offsets.begin(), boundary, offsets.end(), by_falling_name(entries));
  std::string first_dropped = entries.data() + *boundary;
  offsets.erase(offsets.begin(), boundary + 1);
  std::ranges::sort(offsets);
  std::size_t end = 0;
  for (std::uint32_t& offset : offsets) {
    const std::size_t size = std::strlen(&entries[offset]) + 2;
    std::memmove(&entries[end], &entries[offset - 1], size);
    offset = end + 1;
    end += size;
  }
  entries.resize(end);
  return first_dropped;
}

}  // namespace tfidf
