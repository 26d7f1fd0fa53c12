#include "text/filters/elision.hpp"

#include <array>

#include "text/tokenizers/short_words.hpp"

namespace tfidf {
namespace {

constexpr ShortWords french_elisions{"l", "d",  "j",     "m",      "t",      "s",     "n",
                                     "c", "qu", "jusqu", "lorsqu", "puisqu", "quoiqu"};
constexpr ShortWords italian_elisions{
    "l",    "d",    "c",    "m",    "t",   "s",    "v",    "un",   "gl",   "all",   "dall",
    "dell", "nell", "sull", "coll", "agl", "dagl", "degl", "negl", "sugl", "quell", "quest"};
constexpr ShortWords catalan_elisions{"l", "d", "m", "n", "s", "t"};

class ElisionRule final : public WordRule {
 public:
  explicit ElisionRule(const ShortWords& elisions) : elisions_(elisions) {}

  void apply(std::span<std::string_view> words) override {
    auto copy = short_copies_.begin();
    for (std::string_view& word : words) {
      const std::size_t size = word.size();
      for (std::size_t at = 0;
           (at = word.find('\'')) < word.size() - 1 && elisions_.contains(word.substr(0, at));) {
        word.remove_prefix(at + 1);
      }
      // 16 bytes must be readable from the start of a term. Removing a prefix moves that start, so
      // a short remainder is copied.
      if (word.size() == size || word.size() >= copy->size()) continue;
      word = {copy->data(), word.copy(copy->data(), word.size())};
      ++copy;
    }
  }

 private:
  const ShortWords& elisions_;
  std::array<std::array<char, 16>, most_words> short_copies_{};
};

}  // namespace

std::unique_ptr<WordRule> make_elision_rule(std::string_view language) {
  if (language == "french" || language == "fr" || language == "fra" || language == "fre")
    return std::make_unique<ElisionRule>(french_elisions);
  if (language == "italian" || language == "it" || language == "ita")
    return std::make_unique<ElisionRule>(italian_elisions);
  if (language == "catalan" || language == "ca" || language == "cat")
    return std::make_unique<ElisionRule>(catalan_elisions);
  return nullptr;
}

}  // namespace tfidf
