// This reads ICU's resource bundles, because its date formats are in a second, large library.
#include "times/month_names.hpp"

#include <unicode/uloc.h>
#include <unicode/unistr.h>
#include <unicode/ures.h>

#include <algorithm>
#include <unordered_set>

#include "times/time_cursor.hpp"

namespace tfidf {
namespace {

constexpr std::size_t longest_month_name = 64;

std::string folded_month(std::string_view word) {
  std::string folded;
  if (std::ranges::all_of(word, [](char byte) { return (byte & 0x80) == 0; })) {
    for (const char letter : word) folded += static_cast<char>(letter | 0x20);
    return folded;
  }
  return icu::UnicodeString::fromUTF8({word.data(), static_cast<int>(word.size())})
      .foldCase()
      .toUTF8String(folded);
}

/// Visits the folded names that one locale has, and not those that it inherits.
template <class Visit>
void visit_month_names(const char* locale, Visit visit) {
  using Bundle = icu::LocalUResourceBundlePointer;
  for (const char* context : {"format", "stand-alone"}) {
    for (const char* width : {"wide", "abbreviated"}) {
      UErrorCode status = U_ZERO_ERROR;
      Bundle bundle(ures_openDirect(nullptr, locale, &status));
      for (const char* key : {"calendar", "gregorian", "monthNames", context, width}) {
        bundle.adoptInstead(ures_getByKey(bundle.getAlias(), key, nullptr, &status));
      }
      for (int month = 1; month <= 12; ++month) {
        int size = 0;
        const UChar* const name =
            ures_getStringByIndex(bundle.getAlias(), month - 1, &size, &status);
        if (U_FAILURE(status) != 0) break;
        std::string text;
        icu::UnicodeString(name, size).foldCase().toUTF8String(text);
        if (text.ends_with('.')) text.pop_back();
        visit(text, month);
      }
    }
  }
}

bool starts_with_year_or_clock(TimeCursor in, Years years) {
  int number = 0;
  if (in.take_number(4, 4, number)) return years == Years::any || (number >= 1970 && number < 2048);
  return in.take_number(1, 2, number) && in.take(':') && in.take_number(2, 2, number);
}

}  // namespace

MonthNames::MonthNames(const std::string& locale) {
  constexpr int shared = 0;
  std::unordered_map<std::string, int> starts;
  const auto add = [&](const std::string& name, int month) {
    months_.emplace(name, month);
    std::size_t letters = 0;
    for (std::size_t size = 0; size < name.size(); ++size) {
      if ((name[size] & 0xC0) == 0x80 || letters++ < 3) continue;
      int& owner = starts.emplace(name.substr(0, size), month).first->second;
      if (owner != month) owner = shared;
    }
  };
  // From de_AT to de.
  std::string name = locale.substr(0, locale.find_first_of(".@"));
  std::ranges::replace(name, '-', '_');
  while (!name.empty()) {
    visit_month_names(name.c_str(), add);
    const std::size_t cut = name.rfind('_');
    name.resize(cut == std::string::npos ? 0 : cut);
  }
  months_.merge(starts);
}

int MonthNames::find(std::string_view word) const {
  if (months_.empty() || word.size() > longest_month_name) return 0;
  const auto found = months_.find(folded_month(word));
  return found != months_.end() ? found->second : 0;
}

bool is_month_in_any_language(std::string_view word) {
  static const std::unordered_set<std::string> names = [] {
    std::unordered_set<std::string> all;
    for (int index = 0; index < uloc_countAvailable(); ++index) {
      const char* const locale = uloc_getAvailable(index);
      if (std::string_view(locale).size() != 2) continue;  // the major languages, without regions
      visit_month_names(locale, [&](const std::string& name, int) { all.insert(name); });
    }
    return all;
  }();
  return word.size() >= 3 && word.size() <= longest_month_name &&
         names.contains(folded_month(word));
}

bool is_month_in_date(std::string_view word, std::string_view text, Years years) {
  const std::string_view before = text.substr(0, word.data() - text.data());
  TimeCursor in(text.substr(before.size() + word.size()));
  in.take('.');
  if (in.take_any(" -") == 0) return false;
  in.take(' ');
  if (!TimeCursor::is_digit(in.peek())) return false;
  const std::size_t day_end = before.find_last_not_of(" .-") + 1;
  const std::size_t day_start = before.substr(0, day_end).find_last_not_of("0123456789") + 1;
  bool is_date =
      day_end > day_start && day_end - day_start <= 2 && starts_with_year_or_clock(in, years);
  if (int day = 0; !is_date && in.take_number(1, 2, day)) {
    in.take(',');
    is_date = in.take(' ') && starts_with_year_or_clock(in, years);
  }
  return is_date && is_month_in_any_language(word);
}

}  // namespace tfidf
