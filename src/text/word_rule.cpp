#include "text/word_rule.hpp"

#include <algorithm>
#include <array>

namespace tfidf {
namespace {

class RuleFilter final : public TermFilter {
 public:
  explicit RuleFilter(WordRules rules) : rules_(std::move(rules)) {}

  void start(TermSink& next) override { next_ = &next; }

  void add(std::span<const std::string_view> terms) override { apply_to(terms); }
  void add_runs(const TermRuns& terms) override { apply_to(terms); }

  std::string_view removed_by() const override { return rules_.removed_by(); }

 private:
  template <class Words>
  void apply_to(const Words& all) {
    for (std::size_t first = 0; first < all.size(); first += words_.size()) {
      const std::span words(words_.data(), std::min(words_.size(), all.size() - first));
      for (std::size_t at = 0; at < words.size(); ++at) words[at] = all[first + at];
      rules_.apply(words);
      std::size_t kept = 0;
      for (const std::string_view term : words) {
        words[kept] = term;
        kept += term.empty() ? 0 : 1;
      }
      if (kept > 0) next_->add(words.first(kept));
    }
  }

  WordRules rules_;
  TermSink* next_ = nullptr;
  std::array<std::string_view, WordRule::most_words> words_;
};

}  // namespace

std::string_view WordRules::removed_by() const {
  std::string_view latest;
  for (const auto& rule : rules_) {
    if (!rule->removed_by().empty()) latest = rule->removed_by();
  }
  return latest;
}

std::unique_ptr<TermFilter> make_rule_filter(WordRules rules) {
  return std::make_unique<RuleFilter>(std::move(rules));
}

}  // namespace tfidf
