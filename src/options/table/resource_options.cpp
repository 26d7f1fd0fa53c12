// The options that say what a run may use.
#include "options/table/binding.hpp"

namespace tfidf {

const OptionGroup& resource_options() {
  static const OptionGroup group{
      "Resources",
      "",
      {
          {"threads", 'j', "N", into<&ResourceOptions::threads>(),
           "Threads to use (default: every CPU available)",
           "The default follows the affinity mask and the cgroup's quota. From 1 to 4096. A run "
           "uses at most one for each 8 MiB of `--memory`, and fewer if the system allows no "
           "more."},
          {"memory", 'S', "SIZE", into<&ResourceOptions::memory, read_size>(),
           "The most memory to use, at least `64M` (default `1G`, or `128M` a thread if that is "
           "more)",
           "Units are binary. What does not fit goes to temporary files. The default is at most "
           "half of what the machine has, and a larger budget than all of it is cut down."},
          {"temp-dir", 'T', "DIR", into<&ResourceOptions::temp_dir>(),
           "Where temporary files go (default `$TMPDIR`, or else `/var/tmp`)",
           "They have no names, so none is left however the run ends."},
      }};
  return group;
}

}  // namespace tfidf
