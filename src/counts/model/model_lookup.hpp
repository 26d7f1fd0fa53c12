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

/// Finds terms in a model of any size. The most frequent that fit in memory are loaded, which is
/// usually all of them, and the others are read from the file as they are asked for.
class ModelLookup {
 public:
  struct Room {
    std::size_t memory;
    std::size_t readers;  ///< how many threads may read the file at once while it is loaded
  };

  /// Reads and checks the whole model, which outlives this, as the selection does. With
  /// `tell_dropped`, a dropped term is found with its df, unlike one that the model never saw.
  ModelLookup(const ModelFile& model, const Selection& selection, bool tell_dropped, Room room,
              const std::stop_token& stop);

  const Tally& tally() const { return tally_; }

  /// An absent term gets df 0. Thread-safe.
  void find(std::span<const Entry> terms, std::span<TermColumn> columns) const;

 private:
  /// One or more blocks of the file.
  struct Section {
    std::uint64_t offset = 0;
    std::uint64_t columns_before = 0;
    std::array<char, 47> start{};  ///< of its first term
    std::uint8_t start_size = 0;

    std::string_view first_bytes() const { return {start.data(), start_size}; }
  };

  /// Terms are ranked for loading by a coarse df.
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
  std::size_t least_loaded_rank_ = 0;  ///< 0 if the table has all that is wanted
};

}  // namespace tfidf
