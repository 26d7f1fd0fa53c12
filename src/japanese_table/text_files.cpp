#include "japanese_table/text_files.hpp"

#include <iconv.h>
#include <lzma.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "support/handle.hpp"

namespace tfidf::japanese {
namespace {

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(path + ": cannot be read");
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

icu::UnicodeString icu_string(std::string_view text) {
  return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

std::u16string from_icu(const icu::UnicodeString& text) {
  return {text.getBuffer(), static_cast<std::size_t>(text.length())};
}

}  // namespace

// MeCab converts its dictionary with iconv. ICU would read a few characters differently.
std::string read_euc_jp_file(const std::string& path) {
  std::string bytes = read_file(path);
  iconv_t opened = iconv_open("UTF-8", "EUC-JP");
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw std::runtime_error("iconv cannot read EUC-JP; install the C library's gconv modules");
  }
  const Handle<void, iconv_close> converter(opened);
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter.get(), &in, &in_left, &out, &out_left);
  if (in_left != 0) throw std::runtime_error(path + ": not in EUC-JP, as IPADIC's sources are");
  text.resize(text.size() - out_left);
  return text;
}

std::string read_xz_file(const std::string& path) {
  const std::string packed = read_file(path);
  for (std::string text(16 * packed.size() + 1, '\0');; text.resize(2 * text.size())) {
    std::uint64_t memory_limit = UINT64_MAX;
    std::size_t read = 0;
    std::size_t written = 0;
    const lzma_ret status = lzma_stream_buffer_decode(
        &memory_limit, 0, nullptr, reinterpret_cast<const std::uint8_t*>(packed.data()), &read,
        packed.size(), reinterpret_cast<std::uint8_t*>(text.data()), &written, text.size());
    if (status == LZMA_OK) return text.substr(0, written);
    if (status != LZMA_BUF_ERROR) throw std::runtime_error(path + ": not a whole xz file");
  }
}

std::string_view take_until(char separator, std::string_view& rest) {
  const std::string_view text = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), text.size() + 1));
  return text;
}

std::u16string to_utf16(std::string_view text) {
  return from_icu(icu_string(text));
}

std::string to_utf8(std::u16string_view text) {
  std::string bytes;
  icu::UnicodeString(text.data(), static_cast<std::int32_t>(text.size())).toUTF8String(bytes);
  return bytes;
}

std::u16string folded(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* const folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  if (U_FAILURE(status)) throw std::runtime_error("ICU cannot load its normalization data");
  return from_icu(folding->normalize(icu_string(text), status));
}

}  // namespace tfidf::japanese
