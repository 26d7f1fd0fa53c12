#include "text/logs/log_masks.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "text/logs/log_values.hpp"
#include "text/tokenizers/punctuation.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

// These are in the order of `ValueKind`. Each takes 16 bytes, because a `TermSink` may read that
// many.
constexpr char value_names[][16] = {"<time>", "<ip>", "<uuid>", "<hex>", "<num>"};
constexpr std::size_t value_name_sizes[] = {6, 4, 6, 5, 5};

std::string_view name_of(ValueKind kind) {
  const auto index = static_cast<std::size_t>(kind);
  return {value_names[index], value_name_sizes[index]};
}

/// Returns the value that contains the special byte at `at`. The value starts no earlier than
/// `floor`.
LogValue value_around(const char* floor, const char* at) {
  const char* start = at;
  if (utf8::is_digit(*at)) {
    while (start > floor && utf8::is_letter(start[-1])) --start;
    return match_log_value(floor, start, at);
  }
  while (start > floor && utf8::is_hex_letter(start[-1])) --start;
  if (at - start < 2 || (start > floor && utf8::is_letter(start[-1]))) return {};
  return match_address_or_uuid(floor, start, at);
}

/// Whether a run of letters is a hex id. Eight or more letters, all from a to f, are taken not to
/// be a word.
bool is_hex_without_digits(std::string_view run) {
  std::uint64_t head = 0;
  std::memcpy(&head, run.data(), sizeof head);
  constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
  if ((head & 0xD8 * each_byte) != 0x40 * each_byte) return false;
  return run.size() >= sizeof head && std::all_of(run.begin(), run.end(), utf8::is_hex_letter);
}

}  // namespace

void mask_log_values(Masks& masks, Normalizer& normalizer, const CharTable& table) {
  bool has_apostrophe = false;
  const char* floor = masks.begin();
  for (const char* at = masks.find(&ScanBlock::special, floor); at < masks.end();
       at = masks.find(&ScanBlock::special, at)) {
    has_apostrophe |= *at == '\'';
    const LogValue value = value_around(floor, at);
    if (value.end == nullptr) {
      ++at;
      continue;
    }
    // Remove the underscores around a value along with it, and also the sign in `job_-1`.
    const char* from = value.begin;
    if (from > floor && from[-1] == '-') --from;
    while (from > floor && from[-1] == '_') --from;
    for (at = value.end; *at == '_';) ++at;
    masks.clear(&ScanBlock::word, from, at);
    floor = at;
    if (value.kind == ValueKind::colour) continue;
    masks.isolate(value.begin, value.begin + 1);
    normalizer.overwrite(value.begin, static_cast<char>(value.kind));
  }
  if (has_apostrophe) mark_punctuation(masks, table);
}

void name_log_values(std::span<std::string_view> runs, const char* text) {
  constexpr auto last_kind = static_cast<unsigned char>(ValueKind::number);
  for (std::string_view& run : runs) {
    if (is_hex_without_digits(run)) [[unlikely]] {
      run = name_of(kind_of_bare_hex(run.size()));
      continue;
    }
    if (const auto first = static_cast<unsigned char>(run[0]); first <= last_kind) {
      run = name_of(ValueKind{first});
    } else if (run.data() != text && *(run.data() - 1) == '=' && looks_random(run)) {
      run = name_of(ValueKind::number);
    }
  }
}

}  // namespace tfidf
