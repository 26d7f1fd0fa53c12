#include "python/native/terms.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>

#include "python/native/gil.hpp"
#include "support/error.hpp"
#include "text/unicode/utf8.hpp"

namespace tfidf::python {
namespace {

constexpr std::size_t code_points = 0x110000;

using SixteenBytes = unsigned char __attribute__((vector_size(16)));

/// Of ASCII, only the four separators from 0x1C are in doubt: Python's `\s` has them.
auto needs_verdict(SixteenBytes bytes) {
  return (bytes >= 0x80) | ((bytes & 0xFC) == 0x1C);
}

/// The first byte from `at` that needs a verdict. If there is none before `end`, it is at or past
/// it.
const char* next_in_doubt(const char* at, const char* end) {
  for (SixteenBytes bytes; at < end; at += sizeof bytes) {
    std::memcpy(&bytes, at, sizeof bytes);
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(needs_verdict(bytes));
    if (low != 0) return at + std::countr_zero(low) / 8;
    if (high != 0) return at + 8 + std::countr_zero(high) / 8;
  }
  return at;
}

void add_listed(std::string_view list, TermSink& sink) {
  std::array<std::string_view, 64> terms;
  for (list.remove_prefix(term_list_mark.size()); !list.empty();) {
    std::size_t count = 0;
    while (!list.empty() && count < terms.size()) terms[count++] = take_listed_term(list);
    sink.add({terms.data(), count});
  }
}

bool has_term_lists(const Documents& documents) {
  return documents.texts && documents.texts->has_term_lists();
}

/// What the native rules are to get in place of `text`, or nothing if they would read it wrongly.
std::optional<std::string_view> native_text(const Documents& documents, std::string_view text,
                                            std::string& storage) {
  if (documents.folding) text = documents.folding->apply(text, storage);
  if (documents.disputed && documents.disputed->occur_in(text)) return std::nullopt;
  return text;
}

class ExactAnalyzer final : public Analyzer {
 public:
  ExactAnalyzer(const Documents& documents, std::unique_ptr<Analyzer> native)
      : documents_(documents), native_(std::move(native)) {}

  void analyze(std::string_view text, TermSink& sink) override {
    analyze_exactly(documents_, text, *native_, sink);
  }

  bool analyze_lines(std::string_view lines, TermSink& sink, LineEnds& ends) override {
    if (has_term_lists(documents_) && lines.find(term_list_mark) != std::string_view::npos) {
      return false;
    }
    const std::optional<std::string_view> text = native_text(documents_, lines, storage_);
    return text && native_->analyze_lines(*text, sink, ends);
  }

  std::string_view removed_by() const override { return native_->removed_by(); }

 private:
  const Documents& documents_;
  std::unique_ptr<Analyzer> native_;
  std::string storage_;
};

}  // namespace

DisputedCharacters::DisputedCharacters(py::object agrees)
    : agrees_(std::move(agrees)), verdicts_(code_points) {}

bool DisputedCharacters::occur_in(std::string_view text) {
  KeptGil gil;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); (at = next_in_doubt(at, end)) < end;) {
    do {
      if (is_disputed(utf8::next(at), gil)) return true;
    } while (at < end && !utf8::is_ascii(*at));
  }
  return false;
}

DisputedCharacters::Verdict DisputedCharacters::ask(char32_t code, KeptGil& gil) {
  gil.take();
  const Verdict verdict = agrees_(code).cast<bool>() ? Verdict::agreed : Verdict::disputed;
  std::atomic_ref(verdicts_[code]).store(verdict, std::memory_order_relaxed);
  return verdict;
}

AsciiFolding::AsciiFolding(py::object fold, bool lowercase)
    : fold_(std::move(fold)), lowercase_(lowercase), known_(code_points) {}

std::string_view AsciiFolding::apply(std::string_view text, std::string& storage) {
  storage.resize(text.size() + padding);
  KeptGil gil;
  std::size_t size = 0;
  const unsigned char case_bit = lowercase_ ? 0x20 : 0;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at < end;) {
    SixteenBytes bytes;
    std::memcpy(&bytes, at, sizeof bytes);
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(bytes & 0x80);
    const std::size_t ascii = std::min<std::size_t>(
        low != 0 ? std::countr_zero(low) / 8 : 8 + std::countr_zero(high) / 8, end - at);
    bytes |= std::bit_cast<SixteenBytes>((bytes >= 'A') & (bytes <= 'Z')) & case_bit;
    std::memcpy(&storage[size], &bytes, sizeof bytes);
    size += ascii;
    at += ascii;
    while (at < end && !utf8::is_ascii(*at)) {
      const Folded letters = folded(utf8::next(at), gil);
      std::memcpy(&storage[size], letters.text.data(), letters.text.size());
      size += letters.size;
      const std::size_t needed = size + (end - at) + padding;
      if (needed > storage.size()) storage.resize(needed);
    }
  }
  return {storage.data(), size};
}

AsciiFolding::Folded AsciiFolding::folded(char32_t code, KeptGil& gil) {
  const std::atomic_ref known(known_[code]);
  auto letters = std::bit_cast<Folded>(known.load(std::memory_order_relaxed));
  if (letters.is_known) return letters;
  gil.take();
  const auto text = fold_(code).cast<std::string>();
  if (text.size() > letters.text.size()) {
    fail("internal error: U+{:04X} gives too much ASCII", static_cast<std::uint32_t>(code));
  }
  letters.size = static_cast<std::uint8_t>(text.copy(letters.text.data(), text.size()));
  letters.is_known = true;
  known.store(std::bit_cast<std::uint64_t>(letters), std::memory_order_relaxed);
  return letters;
}

// A blank text is analysed too, because white space gives terms under analyzer="char".
void analyze_exactly(const Documents& documents, std::string_view text, Analyzer& native,
                     TermSink& sink) {
  if (text.starts_with(term_list_mark) && has_term_lists(documents)) return add_listed(text, sink);
  std::string storage;
  if (const auto agreed = native_text(documents, text, storage)) {
    return native.analyze(*agreed, sink);
  }
  std::string list;
  {
    const WithGil held;
    put_term_list(list, documents.analyze(text, py::none()), documents.spell);
  }
  list.reserve(list.size() + padding);
  add_listed(list, sink);
}

std::unique_ptr<Analyzer> exact_analyzer(const Documents& documents,
                                         std::unique_ptr<Analyzer> native) {
  return std::make_unique<ExactAnalyzer>(documents, std::move(native));
}

}  // namespace tfidf::python
