#pragma once

#include <cstdint>
#include <optional>

#include "analyses/patterns/line_kind.hpp"
#include "support/walk.hpp"

namespace tfidf {

/// In the order in which they are listed.
enum class Change { appeared, more, fewer, gone };

/// How many times longer the new log is than the old, judged by the typical kind. The ratio of
/// their lines would let a burst of one kind make all the others look rarer. Warnings and errors
/// have no say, or a storm of them would pass for a longer log. If there is nothing else, it goes
/// by the time that the logs span.
double typical_growth(const Walk<LineKind>& kinds);

/// Nothing for a kind whose rate is about the same.
std::optional<Change> change_of(std::uint64_t old_count, std::uint64_t new_count, double growth);

}  // namespace tfidf
