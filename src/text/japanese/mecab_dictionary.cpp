#include "text/japanese/mecab_dictionary.hpp"

#include "support/error.hpp"
#include "text/optional_libraries.hpp"

#ifdef TFIDF_HAS_MECAB

#include <mecab.h>
#include <unistd.h>

#include <algorithm>
#include <new>

#include "support/handle.hpp"
#include "text/japanese/mecab_files.hpp"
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
/// whose base form we know.
std::optional<std::size_t> find_base_form_field(mecab_model_t* model) {
  MecabParser parser(model);
  const std::string_view features = parser.parse("食べた")->feature;
  for (std::size_t index = 0; const auto field = feature_field(features, index); ++index) {
    if (field == "食べる") return index;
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
  if (user_words) arguments.insert(arguments.end(), {"-u", *user_words});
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

bool names_utf8(std::string charset) {
  std::erase_if(charset, [](char byte) { return !utf8::is_alphanumeric(byte); });
  std::transform(charset.begin(), charset.end(), charset.begin(), utf8::caseless);
  return charset == "utf8";
}

}  // namespace

MecabDictionary::MecabDictionary(const TermSettings& settings) : parts_of_speech_(settings.pos) {
  const std::string directory = settings.mecab_dictionary.value_or(default_dictionary);
  model_ = load_mecab_model(directory, settings.mecab_user_dictionary);

  std::vector<std::string> files;
  for (auto* list = mecab_model_dictionary_info(model_.get()); list != nullptr; list = list->next) {
    if (!names_utf8(list->charset)) {
      fail("{}: this MeCab dictionary is in {}, not UTF-8; {}", list->filename, list->charset,
           dictionary_remedy);
    }
    files.emplace_back(list->filename);
  }
  files.push_back(directory + "/unk.dic");
  check_parts_of_speech(parts_of_speech_, files);
  files.insert(files.end(), {directory + "/matrix.bin", directory + "/char.bin"});
  identity_ = checksum_of_files(files);
  base_form_field_ = find_base_form_field(model_.get());
}

class MecabDictionary::Cutter final : public WordCutter {
 public:
  Cutter(const MecabDictionary& dictionary, const CharTable& table)
      : dictionary_(dictionary), parser_(dictionary.model_.get()), normalizer_(table) {}

  void cut(std::string_view stretch, TermBuffer& terms) override {
    while (!stretch.empty()) {
      const std::string_view part = first_part(stretch);
      std::size_t done = part.size();
      for (const mecab_node_t* word = parser_.parse(part); word->next; word = word->next) {
        const std::size_t start = parser_.offset_of(*word);
        if (!word->next->next && part.size() != stretch.size() && start > part.size() / 2) {
          done = start;
        } else if (is_wanted(word->feature)) {
          add_base_form(part.substr(start, word->length), word->feature, terms);
        } else {
          removed_ = true;
        }
      }
      stretch.remove_prefix(done);
    }
  }

  bool has_removed() const override { return removed_; }

 private:
  bool is_wanted(std::string_view features) const {
    const std::vector<std::string>& parts = dictionary_.parts_of_speech_;
    return parts.empty() || std::any_of(parts.begin(), parts.end(), [&](const std::string& part) {
             return has_part_of_speech(features, part);
           });
  }

  void add_base_form(std::string_view written, std::string_view features, TermBuffer& terms) {
    const std::optional<std::size_t> field = dictionary_.base_form_field_;
    const std::string_view base = field ? feature_field(features, *field).value_or("*") : "*";
    if (base != "*" && base != written) {
      padded_.clear();
      padded_.append(base);
      const std::string_view folded = normalizer_.fold(padded_.view());
      if (!folded.empty()) return terms.add_copy(folded);
    }
    if (!written.empty()) terms.add(written);
  }

  const MecabDictionary& dictionary_;
  MecabParser parser_;
  Normalizer normalizer_;
  Buffer<char> padded_;
  bool removed_ = false;
};

std::unique_ptr<WordCutter> MecabDictionary::make_cutter(const CharTable& table) const {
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

std::unique_ptr<WordCutter> MecabDictionary::make_cutter(const CharTable& /*table*/) const {
  return nullptr;
}

bool has_mecab() {
  return false;
}

}  // namespace tfidf

#endif
