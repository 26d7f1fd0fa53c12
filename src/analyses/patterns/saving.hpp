#pragma once

#include "analyses/patterns/kind_finder.hpp"
#include "analyses/patterns/ranking.hpp"
#include "counts/runs/frame.hpp"

namespace tfidf {

/// Writes the finder's kinds as a baseline, whose size is bounded however many lines they have.
void save_baseline(Job& job, KindFinder& finder, const KindRanking& ranking, Budget memory,
                   const WriteBytes& write);

}  // namespace tfidf
