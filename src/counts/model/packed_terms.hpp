#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "counts/entry.hpp"
#include "support/storage/pages.hpp"

namespace tfidf {

/// Terms with their df and column, front-coded in small groups. A term takes about a quarter of the
/// memory that it would in a `FrequencyTable`, and is a few times slower to find.
class PackedTerms {
 public:
  /// Adds one range of terms, in byte order. Threads may each add a range of their own at once.
  class Writer {
   public:
    explicit Writer(PackedTerms& packed) : packed_(packed) {}
    void add(std::string_view term, TermColumn found);

    /// Call this after the last term.
    void end_group();

   private:
    PackedTerms& packed_;
    std::string group_;
    std::string previous_;
    std::string numbers_;
    std::size_t terms_ = 0;
    std::uint64_t first_column_ = 0;
  };

  /// Terms that do not fit in `memory` are left out.
  explicit PackedTerms(std::size_t memory);

  /// Estimates the packed size of a term of `size` bytes, of which it shares `shared` with the
  /// previous term in the model.
  static std::size_t likely_cost(std::size_t size, std::size_t shared);

  /// Call this after all writers have ended, and before `find_missing`.
  void finish();
  bool has_left_out_terms() const { return claimed_bytes_ > memory_; }

  /// Fills in each of `columns` whose df is 0, if that term is here. Thread-safe.
  void find_missing(std::span<const Entry> terms, std::span<TermColumn> columns) const;

 private:
  /// The first 16 bytes of a term, as a number that sorts as they do.
  __extension__ using Head = unsigned __int128;
  static Head head_of(std::string_view term);

  struct [[gnu::packed]] Group {
    Head head;  ///< of its first term
    const char* bytes;
  };

  struct Query {
    Head head;
    std::uint32_t id;
    const Group* group;
  };

  void store(std::string_view group);
  void find_groups(std::span<const Entry> terms, std::span<Query> queries) const;
  Group* groups_end() const { return reinterpret_cast<Group*>(pages_.data() + memory_); }
  std::span<Group> groups() const { return {groups_end() - group_count_, group_count_}; }

  std::size_t memory_;
  Pages pages_;  ///< the groups' bytes fill it from the start, and each `Group` from the end
  std::atomic<std::size_t> claimed_bytes_ = 0;
  std::atomic<std::size_t> byte_count_ = 0;
  std::atomic<std::size_t> group_count_ = 0;
};

}  // namespace tfidf
