#include "japanese_table/ipadic.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <stdexcept>

#include "japanese_table/text_files.hpp"
#include "text/japanese/pattern_table.hpp"

namespace tfidf::japanese {

Label label_of(std::u16string_view written, std::string_view features) {
  Label label{.length = written.size()};
  for (int level = 0; level < 4; ++level) {
    const std::string_view name = take_until(',', features);
    if (name != "*") label.part_of_speech.append(level == 0 ? "" : ",").append(name);
  }
  take_until(',', features);  // the kind of conjugation
  take_until(',', features);  // the conjugated form
  const std::string_view base_form = take_until(',', features);
  if (base_form != "*" && to_utf16(base_form) != written) {
    label.base_form = to_utf8(folded(base_form));
  }
  return label;
}

bool is_japanese(std::u16string_view text) {
  return std::ranges::none_of(text, [](char16_t c) { return script_of(c) == Script::other; });
}

char16_t widen_punctuation(char16_t character) {
  const bool is_narrow = std::u16string_view(u",.!?()~").find(character) != std::u16string::npos;
  return is_narrow ? static_cast<char16_t>(character - u'!' + u'！') : character;
}

Ipadic::Ipadic(const std::string& folder) {
  std::set<std::string> paths;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() == ".csv") paths.insert(file.path().string());
  }
  for (const std::string& path : paths) {
    const std::string text = read_euc_jp_file(path);
    for (std::string_view rest = text; !rest.empty();) add_entry(take_until('\n', rest));
  }
  if (words_.empty()) throw std::runtime_error(folder + ": IPADIC's CSV files are not here");
  std::ranges::stable_sort(words_, [](const Word& one, const Word& other) {
    const int order = one.written.compare(other.written);
    return order != 0 ? order < 0 : one.cost < other.cost;
  });
  const auto is_written_alike = [](const Word& one, const Word& other) {
    return one.written == other.written;
  };
  words_.erase(std::unique(words_.begin(), words_.end(), is_written_alike), words_.end());
}

void Ipadic::add_entry(std::string_view line) {
  std::u16string written = to_utf16(take_until(',', line));
  take_until(',', line);  // the ids for the costs of connecting to the left and to the right
  take_until(',', line);
  const int cost = std::stoi(std::string(take_until(',', line)));
  Label label = label_of(written, line);
  if (is_japanese(written)) {
    if (written.empty() || written.size() >= 1U << Node::length_bits) return;
    for (const char16_t character : written) is_in_word_[character] = true;
    words_.push_back({std::move(written), cost, std::move(label)});
  } else if (written.size() == 1) {
    for (const char* kind : {"記号,句点", "記号,読点", "記号,括弧開", "記号,括弧閉"}) {
      if (label.part_of_speech == kind) punctuation_.emplace(written[0], kind);
    }
  }
}

const Ipadic::Word* Ipadic::longest_word(std::u16string_view text) const {
  // The last word that does not sort after the text is either a prefix of it, or shares with it
  // at least as much as any such prefix does.
  while (true) {
    const auto after = std::ranges::upper_bound(
        words_, text, {}, [](const Word& word) { return std::u16string_view(word.written); });
    if (after == words_.begin()) return nullptr;
    const Word& word = after[-1];
    if (text.starts_with(word.written)) return &word;
    text = text.substr(0, std::ranges::mismatch(text, word.written).in1 - text.begin());
  }
}

char16_t Ipadic::in_pattern(char16_t character) const {
  character = widen_punctuation(character);
  if (is_in_word_[character] || punctuation_.contains(character)) return character;
  if (character <= u' ') return boundary;
  if (character >= u'0' && character <= u'9') return digit;
  if ((character | 0x20) >= u'a' && (character | 0x20) <= u'z') return letter;
  return script_of(character) == Script::han ? rare_han : sign;
}

std::string_view Ipadic::part_of_speech_of(char16_t character) const {
  if (const auto mark = punctuation_.find(character); mark != punctuation_.end()) {
    return mark->second;
  }
  if (character == boundary) return "記号,句点";
  if (character == digit) return "名詞,数";
  return character == letter ? "名詞,一般" : "記号,一般";
}

}  // namespace tfidf::japanese
