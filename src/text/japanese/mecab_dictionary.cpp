#include "text/japanese/mecab_dictionary.hpp"

#include "support/error.hpp"
#include "text/optional_libraries.hpp"

#ifdef TFIDF_HAS_MECAB

#include <mecab.h>
#include <unicode/ucnv.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <new>
#include <utility>

#include "support/handle.hpp"
#include "text/japanese/mecab_files.hpp"
#include "text/japanese/parts_of_speech.hpp"
#include "text/japanese/respelling.hpp"
#include "text/unicode/normalizer.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf {

/// The tagger and lattice that one thread needs to parse with a shared MeCab model.
class MecabParser {
 public:
  explicit MecabParser(mecab_model_t* model)
      : tagger_(mecab_model_new_tagger(model)), lattice_(mecab_model_new_lattice(model)) {
    if (!tagger_ || !lattice_) throw std::bad_alloc();
  }

  /// Returns the first node of a linked list of words. The last node only marks the end, and is not
  /// a word.
  const mecab_node_t* parse(std::string_view text) {
    // Parse a copy, because MeCab reads a little past the length that it is given.
    sentence_ = text;
    mecab_lattice_set_sentence2(lattice_.get(), sentence_.c_str(), sentence_.size());
    if (mecab_parse_lattice(tagger_.get(), lattice_.get()) == 0) {
      fail("MeCab failed: {}; try --segmenter icu", mecab_lattice_strerror(lattice_.get()));
    }
    return mecab_lattice_get_bos_node(lattice_.get())->next;
  }

  std::size_t offset_of(const mecab_node_t& word) const { return word.surface - sentence_.data(); }

 private:
  Handle<mecab_t, mecab_destroy> tagger_;
  Handle<mecab_lattice_t, mecab_lattice_destroy> lattice_;
  std::string sentence_;
};

namespace {

constexpr const char* default_dictionary = "/var/lib/mecab/dic/ipadic-utf8";
constexpr std::string_view dictionary_remedy =
    "install one (apt install mecab-ipadic-utf8), or name the folder of a UTF-8 dictionary with "
    "--mecab-dictionary";

/// Returns one field of a word's comma-separated features, without its quotes, or nothing if there
/// are too few fields.
std::optional<std::string_view> feature_field(std::string_view features, std::size_t index) {
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= features.size(); ++at) {
    if (at < features.size() && features[at] == '"') quoted = !quoted;
    if (at < features.size() && (quoted || features[at] != ',')) continue;
    if (index-- == 0) {
      const std::string_view field = features.substr(start, at - start);
      return field.size() >= 2 && field[0] == '"' ? field.substr(1, field.size() - 2) : field;
    }
    start = at + 1;
  }
  return std::nullopt;
}

/// Each dictionary keeps the base form in a different field. This finds the field by parsing a word
/// whose base form we know. The word is in kana, so that UniDic's lemma, which is in kanji,
/// differs.
std::optional<std::size_t> find_base_form_field(mecab_model_t* model) {
  MecabParser parser(model);
  const std::string_view features = parser.parse("たべた")->feature;
  for (std::size_t index = 0; const auto field = feature_field(features, index); ++index) {
    if (field == "たべる") return index;
  }
  return std::nullopt;
}

std::shared_ptr<mecab_model_t> load_mecab_model(const std::string& directory,
                                                const std::optional<std::string>& user_words) {
  if (access((directory + "/sys.dic").c_str(), R_OK) != 0) {
    fail("{}: no MeCab dictionary here (sys.dic: {}); {}", directory, system_message(),
         dictionary_remedy);
  }
  if (user_words && access(user_words->c_str(), R_OK) != 0) {
    fail("{}: {}; check --mecab-user-dictionary", *user_words, system_message());
  }
  // Do not read mecabrc, because it could add a dictionary that our model file would not record.
  std::vector<std::string> arguments = {"mecab", "-r", "/dev/null", "-d", directory};
  if (user_words) {
    // MeCab reads this as a row of CSV, and the name of a folder may have a comma.
    std::string cell = "\"";
    for (const char byte : *user_words) cell.append(byte == '"' ? 2 : 1, byte);
    arguments.insert(arguments.end(), {"-u", cell + '"'});
  }
  std::vector<char*> pointers;
  pointers.reserve(arguments.size());
  for (std::string& argument : arguments) pointers.push_back(argument.data());

  mecab_model_t* model = mecab_model_new(static_cast<int>(pointers.size()), pointers.data());
  if (model != nullptr) return {model, mecab_model_destroy};
  if (user_words) {
    fail(
        "{}: MeCab cannot load this with the dictionary in {}; compile it for that dictionary "
        "with mecab-dict-index -t utf-8",
        *user_words, directory);
  }
  fail("{}: MeCab cannot load this dictionary; {}", directory, dictionary_remedy);
}

/// Returns the MeCab model that is already in use under `key`, or else registers and returns
/// `loaded`. Sharing saves memory: each model maps the dictionary's files again, and every mapping
/// counts as resident.
std::shared_ptr<mecab_model_t> shared_mecab_model(const std::string& key,
                                                  std::shared_ptr<mecab_model_t> loaded) {
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<mecab_model_t>> in_use;
  const std::lock_guard lock(mutex);
  if (auto model = in_use[key].lock()) return model;
  in_use[key] = loaded;
  return loaded;
}

/// As much as MeCab should get at once, up to the end of a sentence if one is near.
std::string_view first_sentences(std::string_view text) {
  const std::string_view part = first_part(text);
  if (part.size() == text.size()) return part;
  for (const std::string_view stop : {"。", "\n"}) {
    const std::size_t at = part.rfind(stop);
    if (at != std::string_view::npos && at > part.size() / 4)
      return part.substr(0, at + stop.size());
  }
  return part;
}

}  // namespace

MecabDictionary::MecabDictionary(const TermSettings& settings) : parts_of_speech_(settings.pos) {
  const std::string directory = settings.mecab_dictionary.value_or(default_dictionary);
  model_ = load_mecab_model(directory, settings.mecab_user_dictionary);

  std::vector<std::string> files;
  for (auto* list = mecab_model_dictionary_info(model_.get()); list != nullptr; list = list->next) {
    if (ucnv_compareNames(list->charset, "utf-8") != 0) {
      fail("{}: this MeCab dictionary is in {}, not UTF-8; {}", list->filename, list->charset,
           dictionary_remedy);
    }
    files.emplace_back(list->filename);
  }
  files.push_back(directory + "/unk.dic");
  check_parts_of_speech(parts_of_speech_, files);
  files.insert(files.end(), {directory + "/matrix.bin", directory + "/char.bin"});
  identity_ = checksum_of_files(files);
  model_ = shared_mecab_model(identity_ + directory, std::move(model_));
  base_form_field_ = find_base_form_field(model_.get());
  if (const auto& path = settings.mecab_user_dictionary)
    user_entries_ = std::make_shared<EntryTrie>(*path);
}

class MecabDictionary::Cutter final : public SentenceCutter {
 public:
  Cutter(const MecabDictionary& dictionary, const CharTable& table)
      : dictionary_(dictionary),
        table_(table),
        parser_(dictionary.model_.get()),
        normalizer_(table) {}

  void start(std::string_view text) override {
    text_ = text;
    parsed_end_ = text.data();
    words_.clear();
    next_word_ = 0;
  }

  bool cut(std::string_view run, TermBuffer& terms) override {
    if (run[0] == '<') return false;  // the name of a log's value, which is not in the text
    const char* end = run.data() + run.size();
    if (!is_japanese(run.data())) {
      Word* word = word_after(run.data());
      const bool is_part =
          word != nullptr && word->begin <= run.data() && end <= word->end && is_mixed_entry(*word);
      if (is_part) add_once(*word, terms);
      return is_part;
    }
    for (const char* at = run.data(); at < end;) {
      Word* word = word_after(at);
      if (word == nullptr || word->begin >= end) break;
      if ((run.data() <= word->begin && word->end <= end) || is_mixed_entry(*word)) {
        add_once(*word, terms);
      } else if (is_wanted(word->features)) {
        terms.add(utf8::between(std::max(at, word->begin), std::min(end, word->end)));
      }
      at = word->end;
    }
    return true;
  }

  bool has_removed() const override { return removed_; }

 private:
  struct Word {
    const char* begin;
    const char* end;
    const char* features;
    bool is_entry;  ///< it is in a dictionary, and is not MeCab's guess
    bool is_added = false;
  };

  bool is_japanese(const char* at) const { return table_[utf8::peek(at)].is(CharInfo::japanese); }

  bool has_japanese(const char* at, const char* end) const {
    while (at < end && !is_japanese(at)) at += utf8::length(*at);
    return at < end;
  }

  bool splits_foreign_word(const char* at) const {
    const auto is_foreign = [this](const char* character) {
      return table_[utf8::peek(character)].is(CharInfo::word) && !is_japanese(character);
    };
    return at != text_.data() && at != text_.data() + text_.size() && is_foreign(at) &&
           is_foreign(utf8::start(at - 1));
  }

  /// Whether a word that reaches beyond a run, such as `生成AI`, should be one term.
  bool is_mixed_entry(const Word& word) const {
    return word.is_entry && has_japanese(word.begin, word.end) &&
           !splits_foreign_word(word.begin) && !splits_foreign_word(word.end);
  }

  /// The first word that ends after `at`. Null if the part that holds `at` has no more words.
  Word* word_after(const char* at) {
    while (true) {
      while (next_word_ < words_.size() && words_[next_word_].end <= at) ++next_word_;
      if (next_word_ < words_.size()) return &words_[next_word_];
      if (at < parsed_end_) return nullptr;
      parse_next_part();
    }
  }

  void parse_next_part() {
    const std::string_view rest = utf8::between(parsed_end_, text_.data() + text_.size());
    const std::string_view part = first_sentences(rest);
    parsed_end_ += part.size();
    words_.clear();
    next_word_ = 0;
    if (!has_japanese(part.data(), parsed_end_)) return;

    sentence_.assign(part, dictionary_.user_entries_.get(), table_.lowers());
    for (const mecab_node_t* node = parser_.parse(sentence_.text()); node->next;
         node = node->next) {
      const std::size_t start = parser_.offset_of(*node);
      const char* begin = part.data() + sentence_.folded_offset(start);
      const char* end = part.data() + sentence_.folded_offset(start + node->length);
      if (begin != end) words_.push_back({begin, end, node->feature, node->stat == MECAB_NOR_NODE});
    }
    const bool is_cut_short =
        part.size() != rest.size() && !part.ends_with("。") && !part.ends_with('\n');
    if (is_cut_short && !words_.empty() && words_.back().begin > part.data() + part.size() / 2) {
      parsed_end_ = words_.back().begin;
      words_.pop_back();
    }
  }

  bool is_wanted(std::string_view features) {
    const std::vector<std::string>& parts = dictionary_.parts_of_speech_;
    const bool wanted =
        parts.empty() || std::any_of(parts.begin(), parts.end(), [&](const std::string& part) {
          return has_part_of_speech(features, part);
        });
    removed_ |= !wanted;
    return wanted;
  }

  /// Adds the word's base form.
  void add_once(Word& word, TermBuffer& terms) {
    const std::string_view features = word.features;
    if (std::exchange(word.is_added, true) || !is_wanted(features)) return;
    const std::string_view written = utf8::between(word.begin, word.end);
    const std::optional<std::size_t> field = dictionary_.base_form_field_;
    const std::string_view base = field ? feature_field(features, *field).value_or("*") : "*";
    if (base != "*" && base != written) {
      padded_.clear();
      padded_.append(base);
      const std::string_view folded = normalizer_.fold(padded_.view());
      if (!folded.empty()) return terms.add_copy(folded);
    }
    terms.add(written);
  }

  const MecabDictionary& dictionary_;
  const CharTable& table_;
  MecabParser parser_;
  Normalizer normalizer_;
  Buffer<char> padded_;
  RespelledText sentence_;
  std::string_view text_;
  const char* parsed_end_ = nullptr;
  std::vector<Word> words_;  ///< of the part that ends at `parsed_end_`
  std::size_t next_word_ = 0;
  bool removed_ = false;
};

std::unique_ptr<SentenceCutter> MecabDictionary::make_cutter(const CharTable& table) const {
  return std::make_unique<Cutter>(*this, table);
}

bool has_mecab() {
  return true;
}

}  // namespace tfidf

#else

namespace tfidf {

MecabDictionary::MecabDictionary(const TermSettings& /*settings*/) {
  fail(
      "--segmenter mecab: this tfidf was built without MeCab; install it with a dictionary (apt "
      "install libmecab-dev mecab-ipadic-utf8) and build again, or use --segmenter icu");
}

std::unique_ptr<SentenceCutter> MecabDictionary::make_cutter(const CharTable& /*table*/) const {
  return nullptr;
}

bool has_mecab() {
  return false;
}

}  // namespace tfidf

#endif
