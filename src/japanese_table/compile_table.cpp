// compile_table IPADIC-SOURCES PATTERNS.xz TABLE
//
// Writes the `PatternTable` of the dictionary's words and the mined patterns. The same input gives
// the same bytes with any compiler, because models record the table's checksum.
#include <xxhash.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <stdexcept>
#include <tuple>

#include "japanese_table/double_array.hpp"
#include "japanese_table/pattern_file.hpp"

namespace tfidf::japanese {
namespace {

void require(bool fits, const std::string& what) {
  if (!fits) throw std::runtime_error("the table has no room for " + what + "; is this IPADIC?");
}

class TableCompiler {
 public:
  TableCompiler(const Ipadic& dictionary, const std::vector<Pattern>& patterns)
      : dictionary_(dictionary) {
    number_characters(patterns);
    static_assert(PatternTable::unknown_noun == 0 && PatternTable::unknown_sign == 1);
    number_tag(u"", {.part_of_speech = "名詞,一般"});
    number_tag(u"", {.part_of_speech = "記号,一般"});
    for (const Ipadic::Word& word : dictionary.words()) {
      entries_.push_back({encode(word.written), node_for(word, word.label), false});
    }
    for (const Pattern& pattern : patterns) add(pattern);
  }

  std::string finish() {
    const DoubleArray trie = build_double_array(std::move(entries_));
    table_->root = trie.root;
    std::string bytes(reinterpret_cast<const char*>(table_.get()), sizeof(PatternTable));
    bytes.append(reinterpret_cast<const char*>(trie.nodes.data()),
                 trie.nodes.size() * sizeof(Node));
    const std::size_t digits = table_->checksum.size();
    XXH64_hash_t checksum = XXH3_64bits(&bytes[digits], bytes.size() - digits);
    for (std::size_t digit = digits; digit-- > 0; checksum /= 16) {
      bytes[digit] = "0123456789abcdef"[checksum % 16];
    }
    return bytes;
  }

 private:
  /// The characters that patterns use most get the lowest codes, which keeps siblings close.
  void number_characters(const std::vector<Pattern>& patterns) {
    std::map<char16_t, std::size_t> uses;
    for (std::size_t character = 0; character < table_->codes.size(); ++character) {
      uses[dictionary_.in_pattern(static_cast<char16_t>(character))] = 0;
    }
    for (const Pattern& pattern : patterns) {
      for (const char16_t character : pattern.characters) {
        if (const auto known = uses.find(character); known != uses.end()) ++known->second;
      }
    }
    std::vector<std::pair<char16_t, std::size_t>> ranked(uses.begin(), uses.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& use) { return use.second; });
    std::size_t code = first_character_code;
    require(code + ranked.size() <= table_->part_after_code.size(), "so many characters");
    for (const auto& [character, count] : ranked) {
      table_->part_after_code[code] = number_part(dictionary_.part_of_speech_of(character));
      code_in_pattern_[character] = static_cast<Code>(code++);
    }
    for (std::size_t character = 0; character < table_->codes.size(); ++character) {
      table_->codes[character] =
          code_in_pattern_[dictionary_.in_pattern(static_cast<char16_t>(character))];
    }
  }

  std::u16string encode(std::u16string characters) const {
    for (char16_t& character : characters) character = code_in_pattern_[character];
    return characters;
  }

  PartOfSpeech number_part(std::string_view name) {
    if (const auto known = parts_.find(name); known != parts_.end()) return known->second;
    const std::size_t number = parts_.size() + 1;
    auto& names = table_->parts_of_speech;
    require(number < names.size() && name.size() < names[0].size(), std::string(name));
    std::ranges::copy(name, names[number].begin());
    return parts_[std::string(name)] = static_cast<PartOfSpeech>(number);
  }

  std::size_t number_tag(std::u16string_view written, const Label& label) {
    std::size_t dropped = 0;
    std::string suffix;
    if (!label.base_form.empty()) {
      const std::u16string base_form = to_utf16(label.base_form);
      const std::size_t shared = std::ranges::mismatch(written, base_form).in1 - written.begin();
      dropped = (written.size() - shared) * character_bytes;
      suffix = label.base_form.substr(shared * character_bytes);
    }
    const PartOfSpeech part = number_part(label.part_of_speech);
    const auto [entry, is_new] = tags_.try_emplace({part, dropped, suffix}, tags_.size());
    if (is_new) {
      require(entry->second < table_->tags.size(), "so many tags");
      Tag& tag = table_->tags[entry->second];
      require(suffix.size() <= tag.suffix.size(), label.base_form);
      tag = {part, static_cast<std::uint8_t>(dropped), static_cast<std::uint8_t>(suffix.size())};
      std::ranges::copy(suffix, tag.suffix.begin());
    }
    return entry->second;
  }

  Node node_for(const Ipadic::Word& word, const Label& label) {
    Node node{};
    node.tag = number_tag(word.written, label);
    node.length = word.written.size();
    node.cost = std::min((std::max(word.cost, 0) + Node::cost_unit / 2) / Node::cost_unit,
                         (1U << Node::cost_bits) - 1);
    return node;
  }

  /// Another edition of the dictionary may lack a pattern's word or one of its characters. Such a
  /// pattern is left out.
  void add(const Pattern& pattern) {
    const Ipadic::Word* const word =
        dictionary_.longest_word(pattern.characters.substr(0, pattern.label.length));
    std::u16string codes = encode(pattern.characters);
    if (word == nullptr || word->written.size() != pattern.label.length ||
        codes.find(u'\0') != std::u16string::npos) {
      return;
    }
    if (!pattern.previous.empty()) codes += number_part(pattern.previous);
    entries_.push_back({std::move(codes), node_for(*word, pattern.label), true});
  }

  const Ipadic& dictionary_;
  std::unique_ptr<PatternTable> table_ = std::make_unique<PatternTable>();
  std::vector<Code> code_in_pattern_ = std::vector<Code>(0x10000);
  std::map<std::string, PartOfSpeech, std::less<>> parts_;
  std::map<std::tuple<PartOfSpeech, std::size_t, std::string>, std::size_t> tags_;
  std::vector<TrieEntry> entries_;
};

void compile(const std::string& sources, const std::string& patterns, const std::string& path) {
  const Ipadic dictionary(sources);
  const std::string table = TableCompiler(dictionary, read_patterns(patterns)).finish();
  std::ofstream file(path, std::ios::binary);
  if (!(file << table).flush()) throw std::runtime_error(path + ": cannot be written");
}

}  // namespace
}  // namespace tfidf::japanese

int main(int count, char** arguments) try {
  if (count != 4) throw std::runtime_error("give IPADIC-SOURCES PATTERNS.xz TABLE");
  tfidf::japanese::compile(arguments[1], arguments[2], arguments[3]);
} catch (const std::exception& error) {
  std::cerr << "compile_table: " << error.what() << '\n';
  return 1;
}
