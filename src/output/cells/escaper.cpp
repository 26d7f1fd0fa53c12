#include "output/cells/escaper.hpp"

#include <bit>

#include "output/io/output_file.hpp"
#include "support/prefetch.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

/// The letter that stands for `byte` after a backslash in both TSV and JSON, or 0.
char escape_letter(char byte) {
  return byte == '\t' ? 't' : byte == '\n' ? 'n' : byte == '\r' ? 'r' : byte == '\\' ? '\\' : '\0';
}

char* escape_tsv(char* out, char byte) {
  const char letter = escape_letter(byte);
  if (letter != 0) *out++ = '\\';
  *out++ = letter != 0 ? letter : byte;
  return out;
}

char* escape_csv(char* out, char byte) {
  if (byte == '"') *out++ = '"';
  *out++ = byte;
  return out;
}

char* escape_json(char* out, char byte) {
  const auto code = static_cast<unsigned char>(byte);
  if ((code < 0x20 || code == 0x7f) && escape_letter(byte) == 0) {
    constexpr std::string_view hex = "0123456789abcdef";
    for (const char part : {'\\', 'u', '0', '0', hex[code >> 4], hex[code & 15]}) *out++ = part;
    return out;
  }
  if (byte == '"') *out++ = '\\';
  return escape_tsv(out, byte);
}

bool is_formula_sign(char byte) {
  return byte == '=' || byte == '+' || byte == '-' || byte == '@';
}

/// Returns where a spreadsheet could see a formula begin inside `text`, or else the size of `text`.
/// A spreadsheet that splits lines at semicolons or tabs ignores our quotes. It starts a new cell
/// after each of those characters and after each line end, and may strip quotes from that cell's
/// start.
std::size_t find_inner_formula(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    const char before = text[at - 1];
    if (before != ';' && before != '\t' && before != '\n' && before != '\r') continue;
    const std::size_t first = text.find_first_not_of('"', at);
    if (first != std::string_view::npos && is_formula_sign(text[first])) return at;
  }
  return text.size();
}

}  // namespace

Escaper::Escaper(Escaping syntax, const OutputFile& file, bool csv_verbatim)
    : syntax_(syntax),
      terminal_(file.is_terminal()),
      guards_formulas_(syntax == Escaping::csv && !csv_verbatim) {
  std::memset(&special_[0], syntax == Escaping::csv ? ',' : '\\', sizeof(Bytes));
  std::memset(&special_[1], syntax == Escaping::tsv ? '\\' : '"', sizeof(Bytes));
  std::memset(&special_[2], guards_formulas_ ? ';' : 0x7f, sizeof(Bytes));
}

inline bool Escaper::has_special(const void* sixteen, unsigned char count) const {
  constexpr Bytes places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  Bytes bytes;
  std::memcpy(&bytes, sixteen, sizeof bytes);
  const auto found =
      ((bytes < 0x20) | (bytes == special_[0]) | (bytes == special_[1]) | (bytes == special_[2])) &
      (places < count);
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(found);
  return (halves[0] | halves[1]) != 0;
}

inline bool Escaper::opens_formula(std::string_view text) const {
  if (!guards_formulas_ || text.empty()) return false;
  const char first = text.front();
  return is_formula_sign(first) || first == '\t' || first == '\r';
}

[[gnu::always_inline]] inline bool Escaper::is_plain_short(const Key& key) const {
  return !terminal_ && !key.is_long() && !has_special(&key, key.size()) &&
         !opens_formula(key.view());
}

bool Escaper::is_plain(std::string_view text) const {
  if (text.size() < sizeof(Bytes)) return is_plain_short(Key::from(text));
  if (terminal_ || opens_formula(text)) return false;
  const std::size_t last = text.size() - sizeof(Bytes);
  for (std::size_t at = 0; at < last; at += sizeof(Bytes)) {
    if (has_special(&text[at], sizeof(Bytes))) return false;
  }
  return !has_special(&text[last], sizeof(Bytes));
}

char* Escaper::escape(char* out, std::string_view piece) const {
  for (const char byte : piece) {
    out = syntax_ == Escaping::tsv   ? escape_tsv(out, byte)
          : syntax_ == Escaping::csv ? escape_csv(out, byte)
                                     : escape_json(out, byte);
  }
  return out;
}

void Escaper::write_escaped(Sink& sink, std::string_view text) const {
  while (!text.empty()) {
    constexpr std::size_t longest_escape = 6;
    const std::string_view piece = utf8_prefix(text, Sink::stride / longest_escape);
    text.remove_prefix(piece.size());
    char* const start = sink.ready(sink.cursor());
    char* const end = escape(start, piece);
    sink.set_cursor(terminal_ ? start : end);
    if (terminal_) sink.put(printable({start, end}));
  }
}

void Escaper::write(Sink& sink, std::string_view text) const {
  if (is_plain(text)) return sink.put(text);
  const bool quoted = syntax_ == Escaping::csv && text.find_first_of(",\"\r\n") != text.npos;
  if (quoted) sink.put('"');
  if (opens_formula(text)) sink.put('\'');
  while (!text.empty()) {
    const std::size_t harmless = guards_formulas_ ? find_inner_formula(text) : text.size();
    write_escaped(sink, text.substr(0, harmless));
    text.remove_prefix(harmless);
    if (!text.empty()) sink.put('\'');
  }
  if (quoted) sink.put('"');
}

void Escaper::write_id(Sink& sink, const Row& row) const {
  if (row.id) {
    write(sink, *row.id);
  } else {
    sink.put_integer(row.number);
  }
}

void TermTexts::reset(std::span<const BatchTerm> terms) {
  terms_ = terms;
  plain_sizes_.resize(terms.size());
  std::uint8_t* size = plain_sizes_.data();
  const Escaper escaper = escaper_;  // a store through `size` could change the original
  for (const BatchTerm& term : terms) {
    *size++ = escaper.is_plain_short(term.key) ? term.key.size() : unprepared;
    fetch_ahead(term.key.view().data());  // a long term lies far away
  }
}

char* TermTexts::write_slowly(Sink& sink, char* out, std::uint32_t term) const {
  sink.set_cursor(out);
  escaper_.write(sink, terms_[term].key.view());
  return sink.ready(sink.cursor());
}

}  // namespace tfidf
