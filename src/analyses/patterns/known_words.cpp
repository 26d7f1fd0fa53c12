#include "analyses/patterns/known_words.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "text/tokenizers/short_words.hpp"
#include "text/unicode/utf8.hpp"
#include "times/time_names.hpp"

namespace tfidf {
namespace {

/// Words in lower case, which are found in any case.
class CaselessWords {
 public:
  /// A space follows each word of the literal.
  explicit CaselessWords(std::string_view words) {
    while (!words.empty()) {
      const std::size_t end = words.find(' ');
      words_.insert(words.substr(0, end));
      words.remove_prefix(end + 1);
    }
  }

  bool contains(std::string_view word) const {
    std::array<char, 16> lower{};
    if (word.size() > lower.size()) return false;
    std::ranges::transform(word, lower.begin(), [](char byte) {
      return utf8::is_letter(byte) ? utf8::caseless(byte) : byte;
    });
    return words_.contains({lower.data(), word.size()});
  }

 private:
  std::unordered_set<std::string_view> words_;
};

constexpr ShortWords date_word_starts{"jan", "feb", "mar", "apr", "may", "jun", "jul",
                                      "aug", "sep", "oct", "nov", "dec", "mon", "tue",
                                      "wed", "thu", "fri", "sat", "sun"};

}  // namespace

bool is_date_word(std::string_view word) {
  if (word.size() < 3 || word.size() > 9 || word[0] > 'Z') return false;
  if (!date_word_starts.contains(word.substr(0, 3))) return false;
  const auto spells = [&](std::string_view name) {
    return name[0] == utf8::caseless(word[0]) &&
           word.substr(1) == name.substr(1, word.size() == 3 ? 2 : name.size());
  };
  return std::ranges::any_of(english_months, spells) ||
         std::ranges::any_of(english_weekdays, spells);
}

bool is_unit(std::string_view word) {
  static const CaselessWords units(
      "b kb mb gb tb kib mib gib tib byte bytes "
      "ns us µs ms s msec sec secs second seconds millisecond milliseconds min mins minute minutes "
      "hour hours day days "
      "am pm ");
  return units.contains(word) || find_zone_name(word) != nullptr;
}

bool is_error_code(std::string_view word) {
  if (!word.starts_with('E') && !word.starts_with('S')) return false;
  const auto is_capital = [](char byte) { return (byte >= 'A' && byte <= 'Z') || byte == '_'; };
  const auto is_capital_or_digit = [&](char byte) {
    return is_capital(byte) || (byte >= '0' && byte <= '9');
  };
  if (word.starts_with("SIG") || word.starts_with("ERR_")) {
    return word.size() > 4 && std::ranges::all_of(word, is_capital_or_digit);
  }
  return word.size() > 2 && word[0] == 'E' && std::ranges::all_of(word, is_capital);
}

bool is_outcome(std::string_view word) {
  // Many loggers write the severity as one capital.
  if (word.size() == 1) return std::string_view("VDIWEF").find(word[0]) != std::string_view::npos;
  static const CaselessWords outcomes(
      "trace verbose debug fine finer finest info information notice warn warning error err errors "
      "severe fatal crit critical alert emerg emergency panic trc dbg inf wrn ftl "
      "ok success successful successfully succeeded passed done complete completed finished "
      "fail fails failed failing failure unsuccessful aborted cancelled canceled killed crashed "
      "timeout expired "
      "accept accepted allow allowed granted reject rejected deny denied refused blocked dropped "
      "forbidden unauthorized valid invalid "
      "up down online offline healthy unhealthy available unavailable reachable unreachable "
      "start stop begin end started stopped enabled disabled connected disconnected "
      "no not cannot unable ");
  return outcomes.contains(word);
}

}  // namespace tfidf
