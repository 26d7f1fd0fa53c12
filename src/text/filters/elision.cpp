#include "text/filters/elision.hpp"

#include "text/term_buffer.hpp"
#include "text/tokenizers/short_words.hpp"

namespace tfidf {
namespace {

constexpr ShortWords french_elisions{"l", "d",  "j",     "m",      "t",      "s",     "n",
                                     "c", "qu", "jusqu", "lorsqu", "puisqu", "quoiqu"};
constexpr ShortWords italian_elisions{
    "l",    "d",    "c",    "m",    "t",   "s",    "v",    "un",   "gl",   "all",   "dall",
    "dell", "nell", "sull", "coll", "agl", "dagl", "degl", "negl", "sugl", "quell", "quest"};
constexpr ShortWords catalan_elisions{"l", "d", "m", "n", "s", "t"};

class ElisionFilter final : public TermFilter {
 public:
  explicit ElisionFilter(const ShortWords& elisions) : elisions_(elisions) {}

  void start(TermSink& next) override { words_.start(next); }

  void add(std::span<const std::string_view> terms) override {
    for (std::string_view term : terms) {
      for (std::size_t at = 0;
           (at = term.find('\'')) < term.size() - 1 && elisions_.contains(term.substr(0, at));) {
        term.remove_prefix(at + 1);
      }
      words_.add(term);
    }
    words_.flush();
  }

 private:
  const ShortWords& elisions_;
  TermBuffer words_;
};

}  // namespace

std::unique_ptr<TermFilter> make_elision_filter(std::string_view language) {
  if (language == "french" || language == "fr" || language == "fra" || language == "fre")
    return std::make_unique<ElisionFilter>(french_elisions);
  if (language == "italian" || language == "it" || language == "ita")
    return std::make_unique<ElisionFilter>(italian_elisions);
  if (language == "catalan" || language == "ca" || language == "cat")
    return std::make_unique<ElisionFilter>(catalan_elisions);
  return nullptr;
}

}  // namespace tfidf
