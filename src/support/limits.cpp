#include "support/limits.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string_view>
#include <vector>

namespace tfidf {
namespace {

std::vector<std::string> read_kernel_lines(const std::string& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

/// Removes the text before the next `separator` from `rest`, and returns it.
std::string_view take_kernel_field(std::string_view& rest, char separator) {
  const std::string_view field = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), field.size() + 1));
  return field;
}

bool lists_controller(std::string_view list, std::string_view controller) {
  while (!list.empty()) {
    if (take_kernel_field(list, ',') == controller) return true;
  }
  return false;
}

/// Reads word number `index` of a file as a positive number. Returns nothing for "max" and -1,
/// which mean no limit.
std::optional<std::uint64_t> read_cgroup_number(const std::string& path, int index = 0) {
  const std::vector<std::string> lines = read_kernel_lines(path);
  if (lines.empty()) return std::nullopt;
  std::string_view rest = lines.front();
  for (; index > 0; --index) take_kernel_field(rest, ' ');
  std::uint64_t number = 0;
  std::from_chars(rest.data(), rest.data() + rest.size(), number);
  return number > 0 ? std::optional(number) : std::nullopt;
}

struct CgroupMembership {
  std::string path;
  bool unified = true;
};

/// A controller belongs to the unified hierarchy (v2) unless a v1 hierarchy claims it.
CgroupMembership find_cgroup(const std::string& root, std::string_view controller) {
  CgroupMembership found;
  for (const std::string& line : read_kernel_lines(root + "/proc/self/cgroup")) {
    std::string_view rest = line;
    take_kernel_field(rest, ':');
    const std::string_view controllers = take_kernel_field(rest, ':');
    if (lists_controller(controllers, controller)) return {std::string(rest), false};
    if (controllers.empty()) found.path = rest;
  }
  return found;
}

/// The directories of this process's cgroup and of all the visible ones above it.
std::vector<std::string> cgroup_directories(const std::string& root, std::string_view controller) {
  const CgroupMembership member = find_cgroup(root, controller);
  std::vector<std::string> directories;
  for (const std::string& line : read_kernel_lines(root + "/proc/self/mountinfo")) {
    // ID PARENT DEVICE SUBTREE MOUNT-POINT ... - TYPE SOURCE OPTIONS
    const std::size_t dash = line.find(member.unified ? " - cgroup2 " : " - cgroup ");
    if (dash == std::string::npos) continue;
    std::string_view rest = line;
    if (!member.unified && !lists_controller(rest.substr(rest.rfind(' ') + 1), controller)) {
      continue;
    }
    for (int skipped = 0; skipped < 3; ++skipped) take_kernel_field(rest, ' ');
    const std::string_view subtree = take_kernel_field(rest, ' ');
    std::string directory = root + std::string(take_kernel_field(rest, ' '));
    directories.push_back(directory);

    // A container often has only its own subtree mounted.
    std::string_view below = member.path;
    if (!below.starts_with(subtree)) continue;
    below.remove_prefix(subtree.size());
    while (!below.empty()) {
      const std::string_view name = take_kernel_field(below, '/');
      if (!name.empty()) directories.push_back(directory.append("/").append(name));
    }
  }
  return directories;
}

void tighten_limit(std::optional<std::uint64_t>& limit, std::optional<std::uint64_t> other) {
  if (other && (!limit || *other < *limit)) limit = other;
}

std::optional<std::uint64_t> quota_in_cpus(std::optional<std::uint64_t> quota,
                                           std::optional<std::uint64_t> period) {
  if (!quota || !period) return std::nullopt;
  return (*quota - 1) / *period + 1;
}

}  // namespace

std::optional<unsigned> cgroup_cpus(const std::string& root) {
  std::optional<std::uint64_t> cpus;
  for (const std::string& directory : cgroup_directories(root, "cpu")) {
    tighten_limit(cpus, quota_in_cpus(read_cgroup_number(directory + "/cpu.max"),
                                      read_cgroup_number(directory + "/cpu.max", 1)));
    tighten_limit(cpus, quota_in_cpus(read_cgroup_number(directory + "/cpu.cfs_quota_us"),
                                      read_cgroup_number(directory + "/cpu.cfs_period_us")));
  }
  if (!cpus) return std::nullopt;
  return static_cast<unsigned>(std::min<std::uint64_t>(*cpus, std::numeric_limits<int>::max()));
}

std::optional<std::uint64_t> cgroup_memory(const std::string& root) {
  std::optional<std::uint64_t> bytes;
  for (const std::string& directory : cgroup_directories(root, "memory")) {
    for (const char* name : {"/memory.max", "/memory.high", "/memory.limit_in_bytes"}) {
      tighten_limit(bytes, read_cgroup_number(directory + name));
    }
  }
  constexpr std::uint64_t v1_unlimited = std::uint64_t{1} << 62;
  if (!bytes || *bytes >= v1_unlimited) return std::nullopt;
  return bytes;
}

unsigned usable_cpus(const std::string& root) {
  std::array<cpu_set_t, 8> mask{};  // one set holds only 1024 CPUs
  const long allowed = sched_getaffinity(0, sizeof mask, mask.data()) == 0
                           ? CPU_COUNT_S(sizeof mask, mask.data())
                           : sysconf(_SC_NPROCESSORS_ONLN);
  const auto cpus = static_cast<unsigned>(std::max(allowed, 1L));
  return std::min(cpus, cgroup_cpus(root).value_or(cpus));
}

std::uint64_t usable_memory(const std::string& root) {
  const long pages = sysconf(_SC_PHYS_PAGES);
  const std::uint64_t physical = pages > 0
                                     ? static_cast<std::uint64_t>(pages) * sysconf(_SC_PAGESIZE)
                                     : std::numeric_limits<std::uint64_t>::max();
  return std::min(physical, cgroup_memory(root).value_or(physical));
}

std::size_t free_descriptors() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return 0;
  std::error_code ignored;  // without /proc, no descriptor is known to be in use
  const std::filesystem::directory_iterator listing("/proc/self/fd", ignored);
  const auto in_use = static_cast<rlim_t>(std::distance(begin(listing), end(listing)));
  return limit.rlim_cur - std::min(limit.rlim_cur, in_use);
}

}  // namespace tfidf
