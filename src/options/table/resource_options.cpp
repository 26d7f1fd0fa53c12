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
           "The most memory to use, such as `500M` or `4G`",
           "The default is `1G`, or `128M` a thread if that is more, but at most half of what the "
           "machine has. The least is `64M`. Units are binary. What does not fit goes to temporary "
           "files."},
          {"temp-dir", 'T', "DIR", into<&ResourceOptions::temp_dir>(), "Where temporary files go",
           "The default is `$TMPDIR`, or else `/var/tmp`. The files have no names, so none is left "
           "however the run ends."},
      }};
  return group;
}

}  // namespace tfidf
