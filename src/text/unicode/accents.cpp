#include "text/unicode/accents.hpp"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <cstdint>

#include "text/unicode/icu_status.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

std::string in_normal_form(const icu::Normalizer2* (*form)(UErrorCode&), std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = form(status);
  check_icu(status, "load its normalization data");
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  normalizer->normalizeUTF8(0, {text.data(), static_cast<std::int32_t>(text.size())}, sink, nullptr,
                            status);
  check_icu(status, "remove accents");
  return result;
}

bool has_optional_accents(char32_t letter) {
  UErrorCode status = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(static_cast<UChar32>(letter), &status);
  return script == USCRIPT_LATIN || script == USCRIPT_GREEK || script == USCRIPT_ARABIC ||
         script == USCRIPT_HEBREW;
}

}  // namespace

std::string strip_accents(std::string_view sequence, Accents accents) {
  constexpr char32_t tatweel = 0x0640;  // it only stretches an Arabic word
  const bool all = accents == Accents::strip_all;
  const std::string decomposed = in_normal_form(
      all ? icu::Normalizer2::getNFKDInstance : icu::Normalizer2::getNFDInstance, sequence);
  std::string bare;
  bool strips = all;
  for (const char* at = decomposed.data(); at < decomposed.data() + decomposed.size();) {
    const char* start = at;
    const char32_t code = utf8::next(at);
    const bool is_mark = u_getCombiningClass(static_cast<UChar32>(code)) != 0;
    if (!all && !is_mark) strips = code == tatweel || has_optional_accents(code);
    if (is_mark ? !strips : all || code != tatweel) bare.append(start, at);
  }
  if (all) return bare;
  return bare == decomposed ? std::string(sequence)
                            : in_normal_form(icu::Normalizer2::getNFCInstance, bare);
}

}  // namespace tfidf
