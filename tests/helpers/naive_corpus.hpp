// Random documents, for comparing a job with a naive implementation of it.
#pragma once

#include <cmath>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "helpers/term_counts.hpp"

namespace tfidf::testing {

using Words = std::vector<std::string>;
struct NaiveDocument {
  std::string id;
  Words words;
};
using NaiveCorpus = std::vector<NaiveDocument>;

inline NaiveCorpus random_corpus(std::mt19937& random, int size, unsigned range) {
  NaiveCorpus corpus(size);
  for (int i = 0; i < size; ++i) {
    corpus[i].id = std::to_string(i + 1);
    corpus[i].words.resize(random() % 50 == 0 ? 90 : random() % 9);
    for (std::string& word : corpus[i].words) word = random_term(random, range);
  }
  return corpus;
}

inline std::string line_of(const NaiveDocument& document) {
  std::string line;
  for (const std::string& word : document.words) line += word + ' ';
  return line + '\n';
}

inline std::string text_of(const NaiveCorpus& corpus) {
  std::string text;
  for (const NaiveDocument& document : corpus) text += line_of(document);
  return text;
}

inline std::map<std::string, double> naive_idfs(const NaiveCorpus& corpus) {
  std::map<std::string, double> idfs;
  double n = 0;
  for (const NaiveDocument& document : corpus) {
    n += document.words.empty() ? 0 : 1;
    for (const auto& word : std::set(document.words.begin(), document.words.end())) ++idfs[word];
  }
  for (auto& entry : idfs) entry.second = std::log10(n / entry.second);
  return idfs;
}

}  // namespace tfidf::testing
