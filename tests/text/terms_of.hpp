#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "support/storage/buffer.hpp"
#include "text/analyzer.hpp"

namespace tfidf::testing {

using Terms = std::vector<std::string>;

/// Collects the terms, and checks that the analyzer keeps the contract of `TermSink`.
class Collector final : public TermSink {
 public:
  void add(std::span<const std::string_view> given) override {
    largest_call = std::max(largest_call, given.size());
    for (const std::string_view term : given) {
      if (term.empty()) throw std::logic_error("an empty term");
      std::memcpy(head_, term.data(), sizeof head_);
      terms.emplace_back(term);
    }
  }

  Terms terms;
  std::size_t largest_call = 0;

 private:
  char head_[16]{};
};

/// Fills the padding with bytes that would change the last term if they were read as text.
inline Terms terms_of(Analyzer& analyzer, std::string_view text) {
  std::vector<char> padded(text.size() + padding, '7');
  text.copy(padded.data(), text.size());
  Collector collector;
  analyzer.analyze({padded.data(), text.size()}, collector);
  if (collector.largest_call > 4096) throw std::logic_error("too many terms in one call");
  return collector.terms;
}

inline Terms terms_of(const TermSettings& settings, std::string_view text) {
  const TermRules rules(settings);
  return terms_of(*rules.make_analyzer(), text);
}

/// The terms joined by `|`.
inline std::string shown(const TermSettings& settings, std::string_view text) {
  std::string line;
  for (const std::string& term : terms_of(settings, text)) line += (line.empty() ? "" : "|") + term;
  return line;
}

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

inline std::string random_text(std::mt19937& random, const Terms& pieces, std::size_t most) {
  std::string text;
  for (std::size_t left = random() % (most + 1); left > 0; --left) {
    text += pieces[random() % pieces.size()];
  }
  return text;
}

}  // namespace tfidf::testing
