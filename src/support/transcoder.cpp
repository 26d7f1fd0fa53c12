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

Converter open_converter(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  Converter converter(encoding.empty() ? nullptr : ucnv_open(encoding.c_str(), &status));
  if (!converter) {
    fail<UsageError>(
        "--encoding: unknown encoding '{}'; use an ICU name such as utf-16le, windows-1252 or "
        "shift_jis",
        encoding);
  }
  return converter;
}

/// UTF-8 cannot hold a lone surrogate, so its converter writes the substitution byte for it.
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
