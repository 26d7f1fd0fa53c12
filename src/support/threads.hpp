#pragma once

#include <cstdint>
#include <optional>

namespace tfidf {

/// The tighter of `ulimit -v` and `ulimit -d`, in bytes. Both count memory that is only reserved.
std::optional<std::uint64_t> address_space_limit();

/// How many of the wanted threads a run can count on, the calling one included. It is at least 1,
/// and leaves room for as many again, which may decompress the input.
unsigned startable_threads(unsigned wanted);

}  // namespace tfidf
