// Finds how many CPUs and how much memory this process may use, given the machine, the affinity
// mask and the control groups (v1 or v2). `root` is put before every path under /proc and /sys, so
// that tests can supply their own files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace tfidf {

/// The tightest CPU quota of this process's cgroup and those above it, rounded up.
std::optional<unsigned> cgroup_cpus(const std::string& root = {});

/// The tightest memory limit of this process's cgroup and those above it, in bytes.
std::optional<std::uint64_t> cgroup_memory(const std::string& root = {});

/// The number of CPUs in the affinity mask, or the cgroup's quota if that is less. It is at least
/// 1.
unsigned usable_cpus(const std::string& root = {});

/// Physical memory, or the cgroup's limit if that is less.
std::uint64_t usable_memory(const std::string& root = {});

/// How many more files this process may open.
std::size_t free_descriptors();

}  // namespace tfidf
