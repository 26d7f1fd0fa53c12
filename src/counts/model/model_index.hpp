#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "counts/model/bloom_filter.hpp"
#include "counts/runs/run.hpp"
#include "counts/selection.hpp"

namespace tfidf {

/// Finds terms in a model's file, for a model that is too large to load. It keeps a bookmark every
/// few terms, so a look-up decodes only those few.
class ModelIndex {
 public:
  struct alignas(64) Bookmark {
    RunReader::Position position;  ///< of a term
    std::uint64_t columns_before = 0;
    std::array<char, 39> start{};  ///< the first bytes of that term
    std::uint8_t start_size = 0;

    std::string_view first_bytes() const { return {start.data(), start_size}; }

    /// Whether the reader's current term can have a bookmark. The file leaves out the bytes that a
    /// term shares with the one before it, so `start` must be long enough to supply them.
    static bool can_mark(const RunReader& reader) {
      return reader.position().shared <= std::tuple_size_v<decltype(start)>;
    }
    static Bookmark at(const RunReader& reader, std::uint64_t columns_before);
  };

  /// `bookmarks` are in order, and begin at the first term. The run must have been read through
  /// once, because reading from a bookmark skips the checksum of its block. The run and the
  /// selection must outlive the index. Only the terms in `filter` are sure to be found.
  ModelIndex(const Run& run, const Selection& selection, std::vector<Bookmark> bookmarks,
             BloomFilter filter);

  /// Fills in each of `columns` whose df is 0, if the model has that term. Thread-safe.
  void find_missing(std::span<const Entry> terms, std::span<TermColumn> columns) const;

 private:
  const Run& run_;
  const Selection& selection_;
  BloomFilter filter_;
  std::vector<Bookmark> bookmarks_;
};

}  // namespace tfidf
