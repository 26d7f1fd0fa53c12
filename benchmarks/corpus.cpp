#include "corpus.hpp"

#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <random>

#include "options/settings.hpp"
#include "support/size.hpp"
#include "support/storage/file.hpp"

namespace tfidf::bench {
namespace {

Corpus loaded;
std::optional<File> generated;

std::string make_up_text() {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> exponent(0, 6);
  std::string text;
  while (text.size() < 32'000'000) {
    for (auto words = 4 + random() % 20; words > 0; --words) {
      auto rank = static_cast<unsigned>(std::pow(10, exponent(random)));
      text += words == 1 ? 'W' : 'w';
      for (; rank > 0; rank /= 13) text += static_cast<char>('a' + rank % 13);
      text += words == 1 ? ".\n" : " ";
    }
  }
  return text;
}

}  // namespace

void load_corpus(const std::string& path) {
  loaded.path = path;
  if (path.empty()) {
    generated = File::temporary(resolve(ResourceOptions{}).temp_dir);
    generated->write(make_up_text());
    loaded.path = fmt::format("/proc/self/fd/{}", generated->descriptor());
  }
  const File file = File::open(loaded.path);
  loaded.text.resize(file.size().value_or(0));
  file.read_at(0, loaded.text);

  const std::string_view text = loaded.text.view();
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    if (begin >= loaded.batches.size() * mebibyte) loaded.batches.emplace_back();
    loaded.batches.back().push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
}

const Corpus& corpus() {
  return loaded;
}

}  // namespace tfidf::bench
