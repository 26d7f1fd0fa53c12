#include "options/list_file.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "options/stop_lists.hpp"
#include "support/error.hpp"
#include "support/size.hpp"
#include "support/storage/file.hpp"
#include "support/storage/unpacked_file.hpp"
#include "support/text.hpp"
#include "support/transcoder.hpp"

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
         kind == ListKind::stop_words ? stop_list_names() + " or " : "");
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
    // Any line may start with a byte-order mark, because lists get concatenated.
    if (line.starts_with(utf8_mark)) line.remove_prefix(utf8_mark.size());
    // A NUL suggests UTF-16 without a byte-order mark. It is allowed in a vocabulary, which may be
    // our own output and so can hold any term.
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

 private:
  [[noreturn]] void refuse_encoding() const {
    fail("{}:{}: not valid text; save the {} list as UTF-8", name_, number_, list_option(kind_));
  }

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

void add_transcoded(std::string_view bytes, Transcoder& transcoder, ListParser& parser) {
  transcoder.feed(bytes);
  std::string text(64 * kibibyte, '\0');
  while (const std::size_t size = transcoder.read(text)) {
    // A NUL means that the file is not really UTF-16, so the parser must refuse its line.
    std::replace(text.data(), text.data() + size, '\0', '\xff');
    parser.add({text.data(), size});
  }
}

}  // namespace

void read_list(const std::string& path, ListKind kind, std::size_t most_bytes, WordList& list) {
  const File file = open_list(path, kind);
  UnpackedFile unpacked(file);
  ListParser parser(file.name(), kind, most_bytes, list);
  std::string block(64 * kibibyte, '\0');
  std::optional<Transcoder> transcoder;
  for (bool first = true, last = false; !last; first = false) {
    const std::string_view bytes = unpacked.read(block);
    last = bytes.size() < block.size();
    if (first) {
      // Lists are UTF-8 or UTF-16, which two bytes tell apart.
      const std::string_view encoding =
          sniff_encoding(bytes.substr(0, 2), true).value_or(utf8_name);
      if (encoding != utf8_name) transcoder.emplace(std::string(encoding));
    }
    if (transcoder) {
      add_transcoded(bytes, *transcoder, parser);
    } else {
      parser.add(bytes);
    }
  }
  if (transcoder) add_transcoded({}, *transcoder, parser);  // reports a truncated last character
  parser.end_line();
}

}  // namespace tfidf
