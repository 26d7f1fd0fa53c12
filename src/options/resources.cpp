#include <algorithm>
#include <cstdlib>

#include "options/settings.hpp"
#include "support/error.hpp"
#include "support/limits.hpp"
#include "support/size.hpp"
#include "support/threads.hpp"

namespace tfidf {
namespace {

constexpr unsigned most_threads = 4096;
constexpr std::size_t least_memory = 64 * mebibyte;

// With less, the batches shrink, and small batches repeat the work on their frequent terms.
constexpr std::size_t default_memory_per_thread = 128 * mebibyte;

unsigned resolve_threads(std::optional<unsigned> given) {
  if (!given) return std::min(usable_cpus(), most_threads);
  if (*given < 1 || *given > most_threads) {
    fail<UsageError>("--threads {}: must be from 1 to {}", *given, most_threads);
  }
  return *given;
}

std::size_t resolve_memory(std::optional<std::size_t> given, unsigned threads) {
  if (given && *given < least_memory) {
    fail<UsageError>("--memory {} is too little; give at least 64M", format_size(*given));
  }
  // Beyond what the process can have, spilling is better than being killed.
  std::size_t usable = usable_memory();
  // A run reserves about twice the address space that it fills.
  if (const auto limit = address_space_limit()) usable = std::min(usable, *limit / 2);
  if (given) return std::max(least_memory, std::min(*given, usable));
  const std::size_t wanted = std::max(gibibyte, threads * default_memory_per_thread);
  return std::max(least_memory, std::min(wanted, usable / 2));
}

std::string resolve_temp_dir(const std::optional<std::string>& given) {
  if (given && given->empty()) fail<UsageError>("--temp-dir cannot be empty");
  if (given) return *given;
  const char* const variable = std::getenv("TMPDIR");
  return variable != nullptr && *variable != '\0' ? variable : "/var/tmp";
}

}  // namespace

Resources resolve(const ResourceOptions& options) {
  const unsigned threads = resolve_threads(options.threads);
  return {threads, resolve_memory(options.memory, threads), resolve_temp_dir(options.temp_dir)};
}

}  // namespace tfidf
