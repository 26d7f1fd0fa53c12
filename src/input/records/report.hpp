#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <vector>

namespace tfidf {

enum class Damage { invalid_bytes, broken_record, uneven_row };
using DamageCounts = std::array<std::uint64_t, 3>;

inline constexpr std::size_t most_damage_shown = 5;
inline constexpr std::size_t most_fields_listed = 60;

/// Words about a line whose number in the file is not known yet.
struct Remark {
  enum class Kind { note, hint, damage };  // a hint is given once in a run
  Kind kind = Kind::note;
  std::uint32_t line = 0;  ///< from the start of the batch, or of `file` if that is set
  std::string file;
  std::string text;
};

/// What parsing a batch found, apart from its documents.
struct ParseReport {
  std::uint32_t lines = 0;
  std::uint32_t numbers = 0;  ///< document numbers used up
  std::vector<Remark> remarks;
  DamageCounts damage{};

  std::vector<bool> fields_seen;  ///< by index in the plan; empty if no record has fields
  std::vector<std::string> fields_found;

  // What ended the batch early: a fault that needs its place, or an error that is complete.
  std::optional<Remark> fault;
  std::exception_ptr error;
};

}  // namespace tfidf
