#include "text/japanese/respelling.hpp"

#include <algorithm>
#include <optional>

#include "text/unicode/char_table.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

std::string full_width(char byte) {
  return encode_utf8(byte == ' ' ? U'\u3000' : U'！' + (byte - '!'));
}

/// Finds the longest entry at the start of a text that has both ASCII and other characters.
class MixedEntrySearch {
 public:
  MixedEntrySearch(const EntryTrie& entries, bool ignores_case)
      : entries_(entries), ignores_case_(ignores_case) {}

  /// Returns the entry's spelling, which has a character for each one of the text. It is empty if
  /// there is no such entry.
  std::string_view find(std::string_view text) {
    text_ = text;
    longest_.clear();
    longest_end_ = 0;
    extend(entries_.root(), 0);
    return longest_;
  }

 private:
  void extend(EntryTrie::Node node, std::size_t at) {
    const std::string_view matched = text_.substr(0, at);
    if (at > longest_end_ && entries_.ends_entry(node) &&
        std::ranges::any_of(matched, utf8::is_ascii) &&
        !std::ranges::all_of(matched, utf8::is_ascii)) {
      longest_ = spelling_;
      longest_end_ = at;
    }
    if (at == text_.size()) return;
    const char byte = text_[at];
    const std::size_t next = at + utf8::length(byte);
    const auto attempt = [&](std::string_view character) {
      const auto child = entries_.follow(node, character);
      if (!child) return;
      spelling_ += character;
      extend(*child, next);
      spelling_.resize(spelling_.size() - character.size());
    };
    attempt(text_.substr(at, next - at));
    if (byte < ' ' || byte > '~') return;
    attempt(full_width(byte));
    if (!ignores_case_ || !utf8::is_letter(byte)) return;
    const auto capital = static_cast<char>(byte ^ 0x20);
    attempt({&capital, 1});
    attempt(full_width(capital));
  }

  const EntryTrie& entries_;
  bool ignores_case_;
  std::string_view text_;
  std::string spelling_;
  std::string longest_;
  std::size_t longest_end_ = 0;
};

}  // namespace

void RespelledText::assign(std::string_view folded, const EntryTrie* user_entries,
                           bool ignores_case) {
  text_.clear();
  offsets_.clear();
  std::uint32_t at = 0;
  const auto put = [&](std::string_view character) {
    text_ += character;
    offsets_.resize(text_.size(), at);
    at += utf8::length(folded[at]);
  };
  std::optional<MixedEntrySearch> search;
  if (user_entries != nullptr) search.emplace(*user_entries, ignores_case);
  while (at < folded.size()) {
    const char byte = folded[at];
    if (std::string_view entry = search ? search->find(folded.substr(at)) : ""; !entry.empty()) {
      for (; !entry.empty(); entry.remove_prefix(utf8::length(entry[0])))
        put(entry.substr(0, utf8::length(entry[0])));
    } else if (!utf8::is_ascii(byte)) {
      put(folded.substr(at, utf8::length(byte)));
    } else if (std::string_view(",.!?()~").find(byte) != std::string_view::npos) {
      put(full_width(byte));
    } else {
      put(byte < ' ' ? " " : folded.substr(at, 1));
    }
  }
  offsets_.push_back(at);
}

}  // namespace tfidf
