#include "support/transcoder.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "support/error.hpp"
#include "support/handle.hpp"
#include "support/size.hpp"

namespace tfidf {
namespace {

using Converter = Handle<UConverter, ucnv_close>;

/// The names that Windows or Python has for an encoding, where ICU lacks them or means another
/// encoding by them. They are compared as ICU compares names, without case or punctuation.
constexpr auto icu_names = std::to_array<std::pair<const char*, const char*>>({
    {"utf-8-sig", "utf-8"},
    {"utf-8-bom", "utf-8"},
    {"utf8mb4", "utf-8"},
    {"u8", "utf-8"},
    {"utf", "utf-8"},
    {"u16", "utf-16"},
    {"u32", "utf-32"},
    {"u7", "utf-7"},
    {"latin", "iso-8859-1"},
    {"iso8859", "iso-8859-1"},
    {"8859", "iso-8859-1"},
    {"latin7", "iso-8859-13"},
    {"l7", "iso-8859-13"},
    {"thai", "tis-620"},
    {"uhc", "windows-949"},
    {"euc-kr", "windows-949"},
    {"ks-x-1001", "windows-949"},
    {"gb2312", "gbk"},
    {"gb2312-80", "gbk"},
    {"gb2312-1980", "gbk"},
    {"chinese", "gbk"},
    {"iso-ir-58", "gbk"},
    {"csiso58gb231280", "gbk"},
    {"gb18030-2000", "gb18030"},
    {"hz-gb", "hz"},
    {"big5-tw", "big5"},
    {"hkscs", "big5-hkscs"},
    {"mac-greek", "x-mac-greek"},
    {"mac-turkish", "x-mac-turkish"},
    {"mac-latin2", "x-mac-ce"},
    {"mac-centeuro", "x-mac-ce"},
});

Converter open_icu_converter(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  return Converter(name.empty() ? nullptr : ucnv_open(name.c_str(), &status));
}

/// The number in a name such as "cp949", "CP-949" or "949", or else an empty string.
std::string code_page_number(const std::string& name) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  const bool is_code_page =
      digits == 0 || ucnv_compareNames(name.substr(0, digits).c_str(), "cp") == 0;
  return is_code_page ? name.substr(digits) : "";
}

Converter open_named_converter(const std::string& encoding) {
  for (const auto& [name, icu_name] : icu_names) {
    if (ucnv_compareNames(encoding.c_str(), name) == 0) return open_icu_converter(icu_name);
  }
  // ICU takes some code pages for IBM's of the same number, which differ from those of Windows.
  if (const std::string number = code_page_number(encoding); !number.empty()) {
    for (const char* prefix : {"windows-", "cp"}) {
      if (Converter converter = open_icu_converter(prefix + number)) return converter;
    }
  }
  return open_icu_converter(encoding);
}

Converter open_converter(const std::string& encoding) {
  Converter converter = open_named_converter(encoding);
  if (!converter) {
    fail<UsageError>(
        "--encoding: unknown encoding '{}'; use a name such as utf-16le, cp1252 or "
        "shift_jis, or convert the input with iconv",
        encoding);
  }
  return converter;
}

/// ICU calls this for invalid input. It writes a lone surrogate, which UTF-8 cannot hold, so the
/// UTF-8 converter then writes its substitution byte, 0xff.
void write_lone_surrogate(const void* /*context*/, UConverterToUnicodeArgs* arguments,
                          const char* /*bytes*/, std::int32_t /*count*/,
                          UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  const UChar surrogate = 0xdcff;
  ucnv_cbToUWriteUChars(arguments, &surrogate, 1, 0, status);
}

}  // namespace

std::optional<std::string_view> sniff_encoding(std::string_view start, bool at_end) {
  using namespace std::string_view_literals;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> marks{{
      {"\xff\xfe\0\0"sv, "UTF-32LE"},
      {"\0\0\xfe\xff"sv, "UTF-32BE"},
      {"\xff\xfe", "UTF-16LE"},
      {"\xfe\xff", "UTF-16BE"},
  }};
  for (const auto& [mark, encoding] : marks) {
    if (start.starts_with(mark)) return encoding;
    if (mark.starts_with(start) && !at_end) return std::nullopt;
  }
  return utf8_name;
}

bool names_utf8(const std::string& encoding) {
  return ucnv_getType(open_converter(encoding).get()) == UCNV_UTF8;
}

struct Transcoder::State {
  Converter from;
  Converter to;
  std::string_view input;
  bool is_last_block = false;
  bool has_output = false;  ///< whether ICU may have more to write for this block

  // ICU converts by way of UTF-16, and keeps the text that is halfway in this buffer.
  std::array<UChar, 4096> pivot{};
  UChar* pivot_next = pivot.data();
  UChar* pivot_end = pivot.data();
};

std::string resolve_byte_order(const std::string& encoding, std::string_view marked) {
  const UConverterType type = ucnv_getType(open_converter(encoding).get());
  if (type != UCNV_UTF16 && type != UCNV_UTF32) return encoding;
  const std::string family = type == UCNV_UTF16 ? "UTF-16" : "UTF-32";
  return marked.starts_with(family) ? std::string(marked) : family + "LE";
}

Transcoder::Transcoder(const std::string& encoding) : state_(std::make_unique<State>()) {
  state_->from = open_converter(encoding);
  state_->to = open_converter(std::string(utf8_name));
  UErrorCode status = U_ZERO_ERROR;
  ucnv_setToUCallBack(state_->from.get(), write_lone_surrogate, nullptr, nullptr, nullptr, &status);
  ucnv_setSubstChars(state_->to.get(), "\xff", 1, &status);
}

Transcoder::~Transcoder() = default;

void Transcoder::feed(std::string_view block) {
  state_->input = block.empty() ? "" : block;  // ICU refuses a null pointer
  state_->is_last_block = block.empty();
  state_->has_output = true;
}

std::size_t Transcoder::read(std::span<char> into) {
  State& state = *state_;
  if (!state.has_output) return 0;
  char* out = into.data();
  const char* next = state.input.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_convertEx(state.to.get(), state.from.get(), &out, out + std::min(into.size(), gibibyte),
                 &next, next + state.input.size(), state.pivot.data(), &state.pivot_next,
                 &state.pivot_end, state.pivot.data() + state.pivot.size(), false,
                 static_cast<UBool>(state.is_last_block), &status);
  state.input.remove_prefix(next - state.input.data());
  state.has_output = status == U_BUFFER_OVERFLOW_ERROR;
  if (U_FAILURE(status) && !state.has_output) fail("--encoding: {}", u_errorName(status));
  return out - into.data();
}

}  // namespace tfidf
