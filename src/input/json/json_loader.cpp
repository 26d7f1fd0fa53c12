#include "input/json/json_loader.hpp"

#include <new>

#include "input/json/json_repair.hpp"
#include "input/json/json_scanner.hpp"
#include "support/size.hpp"
#include "support/text.hpp"
#include "support/transcoder.hpp"

namespace tfidf {
namespace {

bool has_negative_zero(std::string_view record) {
  for (std::size_t at = 0; (at = record.find("-0", at)) != not_found; at += 2) {
    if (record.substr(at + 2, 1).find_first_of(",]} \t\r\n") == 0) return true;
  }
  return false;
}

}  // namespace

bool JsonLoader::load_clean(std::string_view record) {
  // Any record may start with a byte-order mark, because files get concatenated.
  if (record.starts_with(utf8_mark)) record.remove_prefix(utf8_mark.size());
  if (record.size() > 64 * kibibyte) check_fits(record);
  record_ = record;
  marked_ = exact_ = false;
  has_negative_zero_.reset();
  return parse(record);
}

bool JsonLoader::load(std::string_view record) {
  if (load_clean(record)) return true;
  if (!is_utf8(record_)) {
    record_ = output_.repair_utf8(record_, ParserOutput::invalid_marker);
    marked_ = true;
  }
  return load_exactly();
}

bool JsonLoader::load_exactly() {
  exact_ = true;
  marked_ = repair_json(record_, repaired_) || marked_;
  return parse(repaired_.view());
}

bool JsonLoader::may_lose_spelling(Json number) {
  if (exact_) return false;
  std::int64_t value = 0;
  if (number.get(value) != simdjson::SUCCESS) return !number.is_uint64();
  if (value != 0) return false;
  if (!has_negative_zero_) has_negative_zero_ = has_negative_zero(record_);
  return *has_negative_zero_;
}

bool JsonLoader::parse(std::string_view text) {
  error_ = text.empty() ? simdjson::EMPTY : parser_.parse(text.data(), text.size(), false).error();
  if (error_ == simdjson::SUCCESS) return true;
  if (error_ == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error_ == simdjson::DEPTH_ERROR) {
    fail("the JSON is nested {} or more levels deep, which is past the limit; flatten the record",
         simdjson::DEFAULT_MAX_DEPTH);
  }
  return false;
}

/// simdjson needs up to 24 bytes for each value, which is twelve times the size of "0,0,0,...".
void JsonLoader::check_fits(std::string_view record) const {
  constexpr std::size_t bytes_per_value = 24;
  const ReadLimits& limits = output_.plan().limits;
  const std::size_t most = std::max(2 * limits.record_bytes, mebibyte) / bytes_per_value;
  if (record.size() <= most) return;
  std::size_t values = 0;
  for (std::size_t at = 0; (at = find_any(record, at, '"', ',', ':', '[')) < record.size();) {
    if (record[at] == '"') {
      at = json_string_end(record, at);
    } else {
      ++values;
      ++at;
    }
  }
  if (values > most) {
    fail(
        "the record has more than {} values, the most that the memory budget allows; raise "
        "--memory",
        most);
  }
}

std::string JsonLoader::cause() const {
  switch (error_) {
    case simdjson::UNCLOSED_STRING:
      return "broken JSON: a string is not closed";
    case simdjson::UNESCAPED_CHARS:
      return "broken JSON: a string holds a raw control character or line end";
    case simdjson::STRING_ERROR:
      return "broken JSON: a string has a bad escape";
    case simdjson::NUMBER_ERROR:
      return "broken JSON: a number is malformed";
    default:
      return "broken JSON: something is missing or out of place";
  }
}

}  // namespace tfidf
