// The names of months in other languages than English, from ICU's data.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace tfidf {

/// One language's names for the months.
class MonthNames {
 public:
  MonthNames() = default;

  /// `locale` is such as "de" or "pt_BR". One that ICU lacks has no names.
  explicit MonthNames(const std::string& locale);

  bool empty() const { return months_.empty(); }

  /// 1 to 12 for a name, an abbreviation without its dot, or a start of three or more letters that
  /// only one month has, in any case. Otherwise 0.
  int find(std::string_view word) const;

 private:
  std::unordered_map<std::string, int> months_;  ///< case-folded
};

/// Whether some language has this name or abbreviation for a month. Many ordinary words are one,
/// so ask only about a word that stands where a month would. The first call takes milliseconds.
bool is_month_in_any_language(std::string_view word);

/// Which numbers of four digits count as a year. "out" is October in Portuguese, but "4 out 2048"
/// is no date.
enum class Years { recent, any };

/// Whether `word`, which lies in `text`, is a month in any language and stands in a date, as in
/// "Mai  1 14:05:09" or "1. Mai 2025".
bool is_month_in_date(std::string_view word, std::string_view text, Years years = Years::recent);

}  // namespace tfidf
