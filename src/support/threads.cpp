// oneTBB starts its threads lazily, mostly from one another, and ends the process if it cannot. So
// we must know beforehand how many the system allows. That depends on `ulimit -u`, on cgroups and
// on all the other processes of the user, which leaves trying as the only way to find out.
#include "support/threads.hpp"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <shared_mutex>
#include <vector>

#include "support/size.hpp"

namespace tfidf {
namespace {

// Each thread needs 12 MiB of address space for its own stack and a decompressor's. Allowing this
// much for each keeps the stacks a small part of `ulimit -v`.
constexpr std::uint64_t address_space_per_thread = 128 * mebibyte;

void* wait_at_gate(void* gate) {
  const std::shared_lock lock(*static_cast<std::shared_mutex*>(gate));
  return nullptr;
}

/// Starts up to `count` idle threads at once, and returns how many there were.
unsigned try_threads(unsigned count) {
  std::vector<pthread_t> threads(count);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 256 * kibibyte);
  std::shared_mutex gate;
  gate.lock();
  unsigned started = 0;
  while (started < count &&
         pthread_create(&threads[started], &attributes, wait_at_gate, &gate) == 0) {
    ++started;
  }
  gate.unlock();
  for (unsigned thread = 0; thread < started; ++thread) pthread_join(threads[thread], nullptr);
  pthread_attr_destroy(&attributes);
  return started;
}

}  // namespace

std::optional<std::uint64_t> address_space_limit() {
  rlim_t tightest = RLIM_INFINITY;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) tightest = std::min(tightest, limit.rlim_cur);
  }
  if (tightest == RLIM_INFINITY) return std::nullopt;
  return tightest;
}

unsigned startable_threads(unsigned wanted) {
  if (const auto limit = address_space_limit()) {
    wanted = std::clamp<std::uint64_t>(*limit / address_space_per_thread, 1, wanted);
  }
  // oneTBB keeps its threads, so later runs of the same process need not try again.
  static std::atomic<unsigned> proven = 1;
  if (wanted <= proven) return wanted;
  const unsigned threads = std::max(try_threads(2 * wanted) / 2, 1U);
  if (threads > proven) proven = threads;
  return std::min(wanted, proven.load());
}

}  // namespace tfidf
