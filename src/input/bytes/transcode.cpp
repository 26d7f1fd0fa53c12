#include "input/bytes/transcode.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include <array>
#include <utility>

#include "support/error.hpp"
#include "support/handle.hpp"
#include "support/size.hpp"
#include "support/storage/buffer.hpp"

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

class TranscodingSource final : public Source {
 public:
  TranscodingSource(SourcePtr source, const std::string& encoding)
      : source_(std::move(source)),
        from_(open_converter(encoding)),
        to_(open_converter(std::string(utf8_name))) {
    UErrorCode status = U_ZERO_ERROR;
    ucnv_setToUCallBack(from_.get(), write_lone_surrogate, nullptr, nullptr, nullptr, &status);
    ucnv_setSubstChars(to_.get(), "\xff", 1, &status);
  }

  std::optional<std::size_t> read(std::span<char> into, Deadline deadline) override {
    char* out = into.data();
    while (out == into.data() && (overflowed_ || !ended_)) {
      if (!overflowed_) {
        const auto count = source_->read({buffer_.data(), buffer_.size()}, deadline);
        if (!count) return std::nullopt;
        next_ = buffer_.data();
        end_ = next_ + *count;
        ended_ = *count == 0;
      }
      UErrorCode status = U_ZERO_ERROR;
      ucnv_convertEx(to_.get(), from_.get(), &out, out + std::min(into.size(), gibibyte), &next_,
                     end_, pivot_.data(), &pivot_next_, &pivot_end_, pivot_.data() + pivot_.size(),
                     false, static_cast<UBool>(ended_), &status);
      overflowed_ = status == U_BUFFER_OVERFLOW_ERROR;
      if (U_FAILURE(status) && !overflowed_) fail("--encoding: {}", u_errorName(status));
    }
    return out - into.data();
  }

 private:
  SourcePtr source_;
  Converter from_;
  Converter to_;
  Buffer<char> buffer_{64 * kibibyte};
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  std::array<UChar, 4096> pivot_{};
  UChar* pivot_next_ = pivot_.data();
  UChar* pivot_end_ = pivot_.data();
  bool overflowed_ = false;
  bool ended_ = false;
};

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

SourcePtr transcoding_source(SourcePtr source, const std::string& encoding) {
  return std::make_unique<TranscodingSource>(std::move(source), encoding);
}

}  // namespace tfidf
