#include "support/limits.hpp"

#include "helpers/catch.hpp"
#include "helpers/temp_dir.hpp"

namespace tfidf {
namespace {

TEST_CASE("without cgroups only the machine sets limits") {
  const testing::TempDir root;
  CHECK_FALSE(cgroup_cpus(root.path()));
  CHECK_FALSE(cgroup_memory(root.path()));
  CHECK(usable_cpus(root.path()) >= 1);
}

TEST_CASE("the tightest of nested v2 limits counts") {
  const testing::TempDir root;
  root.write("proc/self/cgroup", "0::/outer/inner\n");
  root.write("proc/self/mountinfo", "30 20 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 none rw\n");
  root.write("sys/fs/cgroup/outer/cpu.max", "250000 100000\n");
  root.write("sys/fs/cgroup/outer/memory.max", "max\n");
  root.write("sys/fs/cgroup/outer/inner/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/outer/inner/memory.max", "5000\n");
  CHECK(cgroup_cpus(root.path()) == 3U);
  CHECK(usable_memory(root.path()) == 5000);

  root.write("sys/fs/cgroup/cpu.max", "1000 100000\n");
  root.write("sys/fs/cgroup/outer/memory.high", "4000\n");
  CHECK(usable_cpus(root.path()) == 1);
  CHECK(cgroup_memory(root.path()) == 4000U);
}

TEST_CASE("v1 limits are found in a container that mounts only its subtree") {
  const testing::TempDir root;
  root.write("proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/box/job\n3:memory:/box\n0::/\n");
  root.write("proc/self/mountinfo",
             "31 30 0:27 /box /cg/cpu ro - cgroup cgroup rw,cpu,cpuacct\n"
             "32 30 0:28 /box /cg/memory ro - cgroup cgroup rw,memory\n");
  root.write("cg/cpu/cpu.cfs_quota_us", "-1\n");
  root.write("cg/cpu/cpu.cfs_period_us", "100000\n");
  root.write("cg/memory/memory.limit_in_bytes", "9223372036854771712\n");
  CHECK_FALSE(cgroup_cpus(root.path()));
  CHECK_FALSE(cgroup_memory(root.path()));

  root.write("cg/cpu/job/cpu.cfs_quota_us", "200000\n");
  root.write("cg/cpu/job/cpu.cfs_period_us", "50000\n");
  root.write("cg/memory/memory.limit_in_bytes", "8000\n");
  CHECK(cgroup_cpus(root.path()) == 4U);
  CHECK(cgroup_memory(root.path()) == 8000U);
}

}  // namespace
}  // namespace tfidf
