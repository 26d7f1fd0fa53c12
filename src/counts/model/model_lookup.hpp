#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <stop_token>
#include <vector>

#include "counts/model/model_file.hpp"
#include "counts/selection.hpp"
#include "counts/table/frequency_table.hpp"

namespace tfidf {

/// Looks up terms in a model of any size. It loads as many of the most frequent terms as fit in
/// memory, which is usually all of them. The rest are read from the file on demand.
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
  /// One or more consecutive blocks of the file. The sections form a sparse index of it in memory.
  struct Section {
    std::uint64_t offset = 0;
    std::uint64_t columns_before = 0;
    std::array<char, 47> start{};  ///< the first bytes of its first term
    std::uint8_t start_size = 0;

    std::string_view first_bytes() const { return {start.data(), start_size}; }
  };

  /// Terms are grouped into ranks by df, and whole ranks are loaded, from the highest down.
  static constexpr std::size_t rank_count = 80;
  static std::size_t rank_of(std::uint64_t df);

  using SectionVisitor = std::function<void(std::size_t reader, std::span<Section>)>;
  void visit_sections_in_parallel(std::size_t readers, const SectionVisitor& visit);
  template <class Visit>
  void scan(std::span<Section> sections, Visit visit) const;

  void survey(std::size_t readers);
  void load(std::size_t readers);
  void find_in_file(std::span<const Entry> terms, std::span<TermColumn> columns) const;

  const Run& run_;
  const Selection& selection_;
  bool tell_dropped_;
  const std::stop_token stop_;
  std::vector<Section> sections_;
  FrequencyTable table_;
  Tally tally_;
  std::size_t least_loaded_rank_ = 0;  ///< 0 if every wanted term is in `table_`
};

}  // namespace tfidf
