#include "counts/batch/batch_counter.hpp"

#include <map>

#include "helpers/catch.hpp"
#include "helpers/term_counts.hpp"

namespace tfidf::testing {
namespace {

using CountedTerms = std::vector<std::pair<std::string, std::uint64_t>>;

/// Drops the words that end in 0, and cuts the last byte off the others.
class CuttingRule final : public WordRule {
 public:
  explicit CuttingRule(std::size_t& words_seen) : words_seen_(words_seen) {}

  static std::string_view term_of(std::string_view word) {
    return word.ends_with('0') ? std::string_view() : word.substr(0, word.size() - 1);
  }

  void apply(std::span<std::string_view> words) override {
    words_seen_ += words.size();
    for (std::string_view& word : words) word = term_of(word);
  }

 private:
  std::size_t& words_seen_;
};

void add_word(BatchCounter& counter, const std::string& word) {
  const std::string padded = word + std::string(16, '?');
  const std::string_view view(padded.data(), word.size());
  counter.add({&view, 1});
}

std::vector<CountedTerms> documents_of(const BatchCounter& counter) {
  const CountedBatch batch = counter.batch();
  std::vector<CountedTerms> documents;
  std::size_t cell = 0;
  auto large = batch.large_counts.begin();
  for (const DocumentHead& head : batch.documents) {
    CountedTerms& terms = documents.emplace_back();
    for (; cell < head.end; ++cell) {
      const SmallCount count = batch.counts[cell];
      terms.emplace_back(counter.terms()[std::get<WideIds>(batch.ids)[cell]].key.view(),
                         count == SmallCount::large ? *large++ : static_cast<std::uint64_t>(count));
    }
  }
  return documents;
}

}  // namespace

TEST_CASE("counting with rules equals counting what they make of each word") {
  std::mt19937 random(GENERATE(range(0, 6)));
  std::size_t words_seen = 0;
  WordRules rules;
  rules.add(std::make_unique<CuttingRule>(words_seen));
  BatchCounter counter;
  // The first memo forgets its words again and again.
  for (const std::size_t memory : {20'000, 50'000'000}) {
    counter.start(memory, &rules);
    counter.set_memory_limit(50'000'000);
    std::vector<CountedTerms> expected(300);
    for (CountedTerms& terms : expected) {
      const bool is_long = random() % 60 == 0;
      for (std::size_t left = random() % (is_long ? 3000 : 9); left > 0; --left) {
        const std::size_t prefix = random() % 20 != 0 ? 1 : random() % 50 != 0 ? 14 : 5000;
        const std::string word =
            std::string(prefix, 'w') + std::to_string(random() % (is_long ? 30 : 3000));
        add_word(counter, word);
        const std::string_view term = CuttingRule::term_of(word);
        if (term.empty()) continue;
        const auto known = std::ranges::find(terms, term, &CountedTerms::value_type::first);
        ++(known != terms.end() ? *known : terms.emplace_back(term, 0)).second;
      }
      counter.end_document(0, false);
    }
    counter.finish();
    CHECK((documents_of(counter) == expected));

    CountMap frequencies;
    for (const CountedTerms& terms : expected) {
      for (const auto& [term, count] : terms) {
        ++frequencies[term].first;
        frequencies[term].second += count;
      }
    }
    CountMap counted;
    for (const Entry& entry : counter.terms()) {
      counted[std::string(entry.key.view())] = {entry.df, entry.total};
    }
    CHECK((counted == frequencies));
  }
}

TEST_CASE("rules see each distinct word of a batch once") {
  std::size_t words_seen = 0;
  WordRules rules;
  rules.add(std::make_unique<CuttingRule>(words_seen));
  BatchCounter counter;
  counter.start(50'000'000, &rules);
  for (int word = 0; word < 5000; ++word) add_word(counter, "w" + std::to_string(word % 700));
  counter.end_document(0, false);
  counter.finish();
  CHECK(words_seen == 700);
}

}  // namespace tfidf::testing
