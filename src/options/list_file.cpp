#include "options/list_file.hpp"

#include <unicode/ustring.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <cstdint>

#include "support/error.hpp"
#include "support/size.hpp"
#include "support/storage/file.hpp"
#include "support/text.hpp"

namespace tfidf {
namespace {

std::string_view list_option(ListKind kind) {
  if (kind == ListKind::terms) return "--terms-file";
  return kind == ListKind::stop_words ? "--stop-words" : "--vocabulary";
}

File open_list(const std::string& path, ListKind kind) {
  try {
    return File::open(path);
  } catch (const Error& error) {
    fail("{}; {} takes {}a file with a word on each line", error.what(), list_option(kind),
         kind == ListKind::stop_words ? "english, japanese or " : "");
  }
}

/// Cuts a file into lines as it is read, so that only the words take memory: a vocabulary's other
/// cells may be most of the file.
class ListParser {
 public:
  ListParser(std::string name, ListKind kind, std::size_t most_bytes, WordList& list)
      : name_(std::move(name)), kind_(kind), most_bytes_(most_bytes), list_(list) {}

  void add(std::string_view bytes) {
    for (const char byte : bytes) {
      if (byte != '\r' && byte != '\n') {
        line_ += byte;
      } else if (byte == '\r' || !after_return_) {
        end_line();
      }
      after_return_ = byte == '\r';
    }
    check_size(line_.size());
  }

  void end_line() {
    std::string_view line = line_;
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);  // later too, in joined files
    // NUL betrays UTF-16 without a mark, but a vocabulary may be our own output of any terms.
    const bool has_nul = kind_ != ListKind::vocabulary && line.find('\0') != std::string_view::npos;
    if (has_nul || !is_utf8(line)) refuse_encoding();
    if (line.find_first_not_of(" \t") != std::string_view::npos) add_word(line);
    line_.clear();
    ++number_;
  }

  void check_size(std::size_t pending) const {
    // Terms and stop words are copied into strings afterwards.
    const std::size_t copies =
        kind_ == ListKind::vocabulary ? 0 : list_.memory() + list_.size() * sizeof(std::string);
    if (list_.memory() + copies + pending > most_bytes_) {
      fail("{}: the {} list needs more than {}, the most that --memory leaves it", name_,
           list_option(kind_), format_size(most_bytes_));
    }
  }

  [[noreturn]] void refuse_encoding() const {
    fail("{}:{}: not valid text; save the {} list as UTF-8", name_, number_, list_option(kind_));
  }

 private:
  void add_word(std::string_view line) {
    if (kind_ == ListKind::terms) {
      list_.add(line);
    } else if (kind_ == ListKind::stop_words) {
      line.remove_prefix(line.find_first_not_of(" \t"));
      list_.add(line.substr(0, line.find_last_not_of(" \t") + 1));
    } else if (line.front() != '\t') {
      list_.add(unescape(line.substr(0, line.find('\t'))));
    }
  }

  static std::string unescape(std::string_view cell) {
    constexpr std::string_view letters = "trn\\";
    constexpr std::string_view meanings = "\t\r\n\\";
    std::string word;
    for (std::size_t at = 0; at < cell.size(); ++at) {
      const bool escape = cell[at] == '\\' && at + 1 < cell.size();
      const std::size_t letter = escape ? letters.find(cell[at + 1]) : std::string_view::npos;
      word += letter == std::string_view::npos ? cell[at] : meanings[letter];
      if (letter != std::string_view::npos) ++at;
    }
    return word;
  }

  std::string name_;
  ListKind kind_;
  std::size_t most_bytes_;
  WordList& list_;
  std::string line_;
  std::uint64_t number_ = 1;
  bool after_return_ = false;
};

/// Gives the parser the whole characters of `bytes`, and returns how many bytes they took.
std::size_t add_utf16_list(std::string_view bytes, bool big_endian, ListParser& parser) {
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const unsigned high = bytes[at + (big_endian ? 0 : 1)] & 0xff;
    const unsigned low = bytes[at + (big_endian ? 1 : 0)] & 0xff;
    units += static_cast<char16_t>(high << 8 | low);
  }
  if (!units.empty() && U16_IS_LEAD(units.back())) units.pop_back();

  std::string text(3 * units.size(), '\0');
  std::int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  // A lone surrogate becomes NUL and then an invalid byte, so that the parser names its line.
  u_strToUTF8WithSub(text.data(), static_cast<std::int32_t>(text.size()), &length, units.data(),
                     static_cast<std::int32_t>(units.size()), 0, nullptr, &status);
  text.resize(length);
  std::replace(text.begin(), text.end(), '\0', '\xff');
  parser.add(text);
  return 2 * units.size();
}

}  // namespace

void read_list(const std::string& path, ListKind kind, std::size_t most_bytes, WordList& list) {
  const File file = open_list(path, kind);
  ListParser parser(file.name(), kind, most_bytes, list);
  std::string block(64 * kibibyte, '\0');
  std::string pending;
  std::string mark;
  while (const std::size_t count = file.read_some(block)) {
    pending.append(block, 0, count);
    if (mark.empty() && pending.size() < 2) continue;
    if (mark.empty()) mark = pending.substr(0, 2);
    if (mark == "\xff\xfe" || mark == "\xfe\xff") {
      pending.erase(0, add_utf16_list(pending, mark == "\xfe\xff", parser));
    } else {
      parser.add(pending);
      pending.clear();
    }
  }
  if (!mark.empty() && !pending.empty()) parser.refuse_encoding();
  parser.add(pending);
  parser.end_line();
}

}  // namespace tfidf
