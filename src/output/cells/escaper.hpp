// Escapes text for TSV, CSV and JSON.
#pragma once

#include <array>
#include <cstring>
#include <span>
#include <string_view>

#include "output/io/sink.hpp"
#include "support/storage/buffer.hpp"
#include "weights/row.hpp"

namespace tfidf {

class OutputFile;

enum class Escaping { tsv, csv, json };

/// Excel reads CSV as UTF-8 only if it starts with this.
inline constexpr std::string_view csv_byte_order_mark = "\xEF\xBB\xBF";

/// Writes text as a cell of TSV or CSV, or as the inside of a JSON string. For a terminal it also
/// spells out the control characters that the syntax would let through.
class Escaper {
 public:
  /// Unless `csv_verbatim`, whatever a spreadsheet would run as a formula in a CSV cell gets a
  /// leading `'`.
  Escaper(Escaping syntax, const OutputFile& file, bool csv_verbatim = false);

  /// A quick test for text that needs no escaping. It may say no to text that needs none.
  bool is_plain(std::string_view text) const;

  void write(Sink& sink, std::string_view text) const;

  /// Writes the row's id, or its number if it has no id.
  void write_id(Sink& sink, const Row& row) const;

 private:
  friend class TermTexts;
  using Bytes = unsigned char __attribute__((vector_size(16)));

  bool is_plain_short(const Key& key) const;
  bool has_special(const void* sixteen, unsigned char count) const;
  bool opens_formula(std::string_view text) const;
  char* escape(char* out, std::string_view piece) const;
  void write_escaped(Sink& sink, std::string_view text) const;

  Escaping syntax_;
  bool terminal_;
  bool guards_formulas_;
  std::array<Bytes, 3> special_;  ///< the special characters, each repeated 16 times
};

/// Writes the terms of one batch. Each term is checked once for characters to escape, so most can
/// then be written with one 16-byte copy.
class TermTexts {
 public:
  explicit TermTexts(const Escaper& escaper) : escaper_(escaper) {}

  void reset(std::span<const BatchTerm> terms);

  /// Indexed by term: its size if its key can be copied as its text, and otherwise `unprepared`.
  const std::uint8_t* plain_sizes() const { return plain_sizes_.data(); }
  static constexpr std::uint8_t unprepared = 0xff;

  /// Writes the term at `out`, which is the cursor of `sink` and has room for 16 bytes. Returns the
  /// new cursor, which has lost at most 16 bytes of room.
  char* write(Sink& sink, char* out, std::uint32_t term) const {
    const std::size_t size = plain_sizes_[term];
    if (size == unprepared) [[unlikely]] {
      return write_slowly(sink, out, term);
    }
    std::memcpy(out, &terms_[term].key, sizeof(Key));
    return out + size;
  }

  /// The same for a term that is `unprepared`.
  char* write_slowly(Sink& sink, char* out, std::uint32_t term) const;

 private:
  const Escaper& escaper_;
  std::span<const BatchTerm> terms_;
  Buffer<std::uint8_t> plain_sizes_;
};

}  // namespace tfidf
