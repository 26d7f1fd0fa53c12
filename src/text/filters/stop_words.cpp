#include "text/filters/stop_words.hpp"

#include <xxhash.h>

#include <bit>

#include "text/term_buffer.hpp"
#include "text/unicode/normalizer.hpp"

namespace tfidf {
namespace {

class StopFilter final : public TermFilter {
 public:
  explicit StopFilter(const StopWords& words) : words_(words) {}

  void start(TermSink& next) override { kept_.start(next); }

  void add(std::span<const std::string_view> terms) override {
    for (const std::string_view term : terms) {
      if (words_.contains(term)) {
        removed_ = true;
      } else {
        kept_.add(term);
      }
    }
    kept_.flush();
  }

  std::string_view removed_by() const override { return removed_ ? "--stop-words" : ""; }

 private:
  const StopWords& words_;
  TermBuffer kept_;
  bool removed_ = false;
};

}  // namespace

StopWords::StopWords(const std::vector<std::string>& words, const CharTable& table, Markup markup)
    : slots_(std::bit_ceil(2 * words.size() + 1024)) {
  Normalizer normalizer(table, markup);
  Buffer<char> padded;
  for (const std::string& written : words) {
    padded.clear();
    padded.append(written);
    const std::string_view word = normalizer.fold(padded.view());
    const std::uint64_t hash = XXH3_64bits(word.data(), word.size());
    slots_[find(word, hash)] = {bytes_.size(), static_cast<std::uint32_t>(word.size()),
                                static_cast<std::uint32_t>(hash >> 32)};
    bytes_ += word;
  }
}

bool StopWords::contains(std::string_view word) const {
  return slots_[find(word, XXH3_64bits(word.data(), word.size()))].size != 0;
}

std::size_t StopWords::find(std::string_view word, std::uint64_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t index = hash & mask;; index = (index + 1) & mask) {
    const Slot& slot = slots_[index];
    if (slot.size == 0) return index;
    if (slot.hash == hash >> 32 && word == std::string_view(&bytes_[slot.offset], slot.size)) {
      return index;
    }
  }
}

std::unique_ptr<TermFilter> StopWords::make_filter() const {
  return std::make_unique<StopFilter>(*this);
}

}  // namespace tfidf
