#include "python/native/terms.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "python/native/gil.hpp"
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

}  // namespace

DisputedCharacters::DisputedCharacters(py::object agrees)
    : agrees_(std::move(agrees)), verdicts_(code_points) {}

bool DisputedCharacters::occur_in(std::string_view text) {
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); (at = next_in_doubt(at, end)) < end;) {
    do {
      if (is_disputed(utf8::next(at))) return true;
    } while (at < end && !utf8::is_ascii(*at));
  }
  return false;
}

bool DisputedCharacters::is_disputed(char32_t code) {
  const std::atomic_ref known(verdicts_[code]);
  Verdict verdict = known.load(std::memory_order_relaxed);
  if (verdict == Verdict::unknown) {
    const WithGil held;
    verdict = agrees_(code).cast<bool>() ? Verdict::agreed : Verdict::disputed;
    known.store(verdict, std::memory_order_relaxed);
  }
  return verdict == Verdict::disputed;
}

void ExactAnalyzer::start(const Documents& documents) {
  documents_ = &documents;
  has_term_lists_ = documents.texts && documents.texts->has_term_lists();
}

// A blank record is analysed too, because white space gives terms under analyzer="char".
void ExactAnalyzer::analyze(const Record& record, TermSink& sink) {
  const std::string_view text = record.text;
  if (has_term_lists_ && text.starts_with(term_list_mark)) return add_listed(text, sink);
  if (!documents_->disputed || !documents_->disputed->occur_in(text)) {
    return text_analyzer().analyze(text, sink);
  }
  list_.clear();
  {
    const WithGil held;
    put_term_list(list_, documents_->analyze(text, py::none()), documents_->spell);
  }
  list_.reserve(list_.size() + padding);
  add_listed(list_, sink);
}

void ExactAnalyzer::add_listed(std::string_view list, TermSink& sink) {
  constexpr std::size_t terms_at_once = 1024;
  list.remove_prefix(term_list_mark.size());
  while (!list.empty()) {
    terms_.clear();
    while (!list.empty() && terms_.size() < terms_at_once) terms_.push_back(take_listed_term(list));
    sink.add(terms_);
  }
}

}  // namespace tfidf::python
