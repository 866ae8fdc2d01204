#include "system/control_groups.hpp"

#include <foldwise/rows.hpp>

#include "support/scratch.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// A tree of the kernel's files, with `membership` in place of /proc/self/cgroup.
ControlGroups groups_in(const Scratch& scratch, std::string_view membership,
                        std::initializer_list<std::pair<std::string, std::string>> files) {
  for (const auto& [name, content] : files) {
    std::filesystem::create_directories(scratch.path(name).parent_path());
    std::ignore = scratch.write(content, name);
  }
  return {scratch.write(membership, "membership"), scratch.path("")};
}

}  // namespace

TEST_CASE("version 2: the tightest group counts, colons are part of a path, and shared memory is not free") {
  const Scratch scratch;
  const ControlGroups groups = groups_in(
      scratch, "0::/pods/a.slice:cri-containerd:7f\n",
      {{"pods/memory.max", "max\n"},
       {"pods/cpu.max", "150000 100000\n"},
       {"pods/a.slice:cri-containerd:7f/memory.max", "1000\n"},
       {"pods/a.slice:cri-containerd:7f/memory.current", "900\n"},
       {"pods/a.slice:cri-containerd:7f/memory.stat", "file 700\nshmem 400\ninactive_file 200\nactive_file 100\n"},
       {"pods/a.slice:cri-containerd:7f/cpu.max", "max 100000\n"}});
  CHECK(groups.memory_room() == 1000 - 900 + 200 + 100);
  CHECK(groups.cpu_quota() == 1.5);
}

TEST_CASE("version 1: each controller has a tree of its own") {
  const Scratch scratch;
  const ControlGroups groups =
      groups_in(scratch, "5:cpuset:/other\n4:cpu,cpuacct:/job\n3:memory:/job\n",
                {{"memory/job/memory.limit_in_bytes", "5000\n"},
                 {"memory/job/memory.usage_in_bytes", "3000\n"},
                 {"memory/job/memory.stat", "inactive_file 1\ntotal_cache 900\ntotal_inactive_file 500\n"},
                 {"cpu/cpu.cfs_quota_us", "-1\n"},
                 {"cpu/cpu.cfs_period_us", "100000\n"},
                 {"cpu/job/cpu.cfs_quota_us", "200000\n"},
                 {"cpu/job/cpu.cfs_period_us", "100000\n"}});
  CHECK(groups.memory_room() == 5000 - 3000 + 500);
  CHECK(groups.cpu_quota() == 2);
}

TEST_CASE("without control groups there is no limit") {
  const Scratch scratch;
  const ControlGroups groups = groups_in(scratch, "", {});
  CHECK(groups.memory_room() == infinity);
  CHECK(groups.cpu_quota() == infinity);
}
