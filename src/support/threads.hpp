#pragma once

#include <cstdint>
#include <optional>

namespace tfidf {

/// The tighter of `ulimit -v` and `ulimit -d`, in bytes. Both count memory that is only reserved.
std::optional<std::uint64_t> address_space_limit();

/// Returns how many of the wanted threads the system lets a run start, counting the calling thread.
/// The result is at least 1. It leaves room for the same number again, for threads that decompress
/// the input.
unsigned startable_threads(unsigned wanted);

}  // namespace tfidf
