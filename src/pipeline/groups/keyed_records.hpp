#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "counts/batch/dictionary.hpp"
#include "input/reader.hpp"
#include "support/regex.hpp"
#include "support/storage/bytes.hpp"

namespace tfidf {

/// A record on its way to its group.
struct Member {
  std::string_view key;
  std::string_view text;
  bool blank = false;

  void put(Buffer<char>& out) const;
  static Member take(Unpacker& in);
};

/// Applies --group-pattern, if there is one. Each thread needs its own.
class KeyMatcher {
 public:
  explicit KeyMatcher(const std::optional<Regex>& pattern) {
    if (pattern) matcher_.emplace(*pattern);
  }

  /// Empty if there is no key. `source` is padded, and the result lasts until the next call.
  std::string_view key_in(std::string_view source);

 private:
  std::optional<Matcher> matcher_;
  std::string joined_;
};

/// Finds the group of each record of one batch.
class KeyedRecords {
 public:
  /// With `by_field`, the key is in the --group-by field, and otherwise in the text.
  KeyedRecords(bool by_field, const std::optional<Regex>& pattern)
      : by_field_(by_field), matcher_(pattern) {}

  /// Forgets all. Adding fails once it would take more than `memory_limit` bytes.
  void start(std::size_t memory_limit);
  void add(const Record& record);

  std::span<const Entry> keys() const { return keys_.entries(); }

  /// Calls `visit(index in keys, bytes of the Member)` for each record that has a key.
  template <class Visit>
  void for_each(Visit visit) const {
    std::size_t begin = 0;
    for (const Bounds& member : members_) {
      visit(member.key, bytes_.view().substr(begin, member.end - begin));
      begin = member.end;
    }
  }

  std::uint64_t size() const { return members_.size(); }
  std::uint64_t without_key() const { return without_key_; }

 private:
  struct Bounds {
    std::size_t end;
    std::uint32_t key;
  };

  bool by_field_;
  KeyMatcher matcher_;
  Dictionary keys_;
  Buffer<Bounds> members_;
  Buffer<char> bytes_;
  std::size_t memory_limit_ = 0;
  std::uint64_t without_key_ = 0;
};

}  // namespace tfidf
