#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "counts/model/model_file.hpp"
#include "counts/model/model_index.hpp"
#include "counts/model/packed_terms.hpp"
#include "counts/selection.hpp"
#include "counts/table/frequency_table.hpp"

namespace tfidf {

/// Looks up terms in a model of any size. Usually a hash table holds all of them. If it cannot, it
/// holds the most frequent, the next most frequent are packed, and any others are read from the
/// file on demand.
class ModelLookup {
 public:
  struct Room {
    std::size_t memory;
    std::size_t readers;  ///< how many threads may read the file at once while it is loaded
  };

  /// Reads and checks the whole model. The model and the selection must outlive this object. With
  /// `tell_dropped`, `find` reports the df of a term that the selection drops, so the caller can
  /// tell it from a term that is not in the model.
  ModelLookup(const ModelFile& model, const Selection& selection, bool tell_dropped, Room room,
              const std::stop_token& stop);

  const Tally& tally() const { return tally_; }

  /// Writes each term's df and column to `columns`. A term that is not found gets df 0.
  /// Thread-safe.
  void find(std::span<const Entry> terms, std::span<TermColumn> columns) const;

 private:
  /// Consecutive blocks of the file, which one thread reads.
  struct Section {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::uint64_t terms = 0;
    std::uint64_t columns_before = 0;
    std::size_t bookmarks_before = 0;
    std::size_t least_packed_rank = 0;
  };

  /// A term's *rank* is a bucket of df: one for each small df, and then one for each power of two.
  /// Ranks are loaded from the highest down, until memory is full.
  static constexpr std::size_t rank_count = 80;
  static std::size_t rank_of(std::uint64_t df);
  using CostByRank = std::array<std::uint64_t, rank_count>;
  struct Costs {
    CostByRank in_table{};
    CostByRank packed{};
  };

  using SectionVisitor = std::function<void(std::size_t reader, Section&)>;
  void visit_sections_in_parallel(const SectionVisitor& visit);
  template <class Visit>
  void scan(const Section& section, Visit visit) const;

  Costs survey();
  void load_partly(const Costs& costs);
  void load_terms();
  std::vector<ModelIndex::Bookmark> make_bookmarks(std::uint64_t stride, BloomFilter& filter);

  const Run& run_;
  const Selection& selection_;
  bool tell_dropped_;
  std::size_t readers_;
  const std::stop_token stop_;
  std::vector<Section> sections_;
  Tally tally_;
  std::size_t least_table_rank_ = 0;
  FrequencyTable table_;
  std::optional<PackedTerms> packed_;
  std::optional<ModelIndex> index_;
};

}  // namespace tfidf
