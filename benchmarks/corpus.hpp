#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/storage/buffer.hpp"

namespace tfidf::bench {

/// The text that all benchmarks run on, with a document on each line.
struct Corpus {
  std::string path;
  Buffer<char> text;

  /// The lines, in batches of about 1 MiB.
  std::vector<std::vector<std::string_view>> batches;
};

/// Reads the file, or makes up 32 MB of text with a Zipf vocabulary if the path is empty.
void load_corpus(const std::string& path);
const Corpus& corpus();

}  // namespace tfidf::bench
