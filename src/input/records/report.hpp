#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <vector>

namespace tfidf {

/// Defects in a record that reading continues past, unless --strict is given.
enum class Damage { invalid_bytes, broken_record, uneven_row };
using DamageCounts = std::array<std::uint64_t, 3>;

/// A run fails if more than `most_damage_excused` records are damaged, and more than one in
/// `records_per_damaged`. That is checked after `early_records`, and at the end.
inline constexpr std::uint64_t most_damage_excused = 5;
inline constexpr std::uint64_t records_per_damaged = 100;
inline constexpr std::uint64_t early_records = 10'000;
inline constexpr std::uint64_t most_damaged_early = early_records / records_per_damaged;

struct DamagedRecord {
  std::uint32_t number = 0;  ///< within its batch
  Damage kind = Damage::invalid_bytes;
};

inline constexpr std::size_t most_damage_shown = 5;
inline constexpr std::size_t most_fields_listed = 60;

/// A warning or error about a line whose number in the file is not known yet.
struct Diagnostic {
  /// Of each kind of hint, only the first in a run is shown.
  enum class Kind { note, damage, number_hint, no_time, escape_hint, bytes_hint, includes_hint };
  Kind kind = Kind::note;
  std::uint32_t line = 0;  ///< from the start of the batch, or of `file` if that is set
  std::string file;
  std::string text;
};

/// Counts of records, for the notes at the end of a run.
struct RecordCounts {
  std::uint64_t passed = 0;  ///< counted only under --where, --since or --until
  std::uint64_t rejected = 0;
  std::uint64_t without_time = 0;  ///< of those rejected, under --since or --until
  std::uint64_t with_time = 0;
  std::uint64_t without_text = 0;     ///< with a text that is missing or null, not just empty
  std::uint64_t empty_rows = 0;       ///< skipped before a later record, whose number they shift
  std::uint64_t last_empty_rows = 0;  ///< skipped after the last record so far
};

/// What parsing a batch found, apart from its documents.
struct ParseReport {
  std::uint32_t lines = 0;
  std::uint32_t numbers = 0;  ///< document numbers used up
  std::vector<Diagnostic> diagnostics;
  DamageCounts damage{};
  std::uint32_t damaged_records = 0;  ///< each counts once, even with several kinds of damage
  std::vector<DamagedRecord> first_damaged;  ///< enough of them for the early check
  RecordCounts records;

  std::vector<bool> fields_seen;  ///< by index in the plan; empty if no record has fields
  std::vector<std::string> fields_found;
  std::string unusable_text;  ///< the name of a usual text field that held an object

  // What ended the batch early, if anything. `fault` still needs its file and line, while `error`
  // is rethrown as it is.
  std::optional<Diagnostic> fault;
  std::exception_ptr error;
};

}  // namespace tfidf
