#include "output/cells/passage.hpp"

#include <algorithm>

#include "text/unicode/utf8.hpp"

namespace tfidf {
namespace {

/// Where a passage that starts at `begin` ends.
std::size_t passage_end(std::string_view text, std::size_t begin, std::size_t characters) {
  std::size_t end = begin;
  for (std::size_t left = characters; left > 0 && end < text.size(); --left) {
    end += utf8::length(text[end]);
  }
  return std::min(end, text.size());
}

/// The start of the text, or a few words before a mark if that shows more of the marks.
std::size_t passage_begin(std::string_view text, const TextSpans& marks, std::size_t characters) {
  const std::size_t lead_bytes = characters / 10;
  const std::size_t size = passage_end(text, 0, characters);
  if (size == text.size()) return 0;
  const auto marks_from = [&](std::size_t begin) {
    return std::ranges::upper_bound(marks, begin + size, {}, &TextSpan::end) -
           std::ranges::upper_bound(marks, begin, {}, &TextSpan::end);
  };
  std::size_t best = 0;
  for (const TextSpan& mark : marks) {
    const std::size_t begin = mark.begin - std::min(mark.begin, lead_bytes);
    // The start of a text says the most about it, so another place must have over twice its marks.
    if (marks_from(begin) > marks_from(best) * (best == 0 ? 2 : 1)) best = begin;
  }
  if (best == 0) return 0;
  const std::size_t space = text.substr(best, lead_bytes).find(' ');
  return space != std::string_view::npos ? best + space + 1
                                         : utf8::start(&text[best]) - text.data();
}

}  // namespace

Passage Passage::of(std::string_view text, const TextSpans& marks, std::size_t characters) {
  const std::size_t begin = passage_begin(text, marks, characters);
  const std::size_t end = passage_end(text, begin, characters);
  Passage passage{begin > 0 ? "…" : "", {}, end - begin < text.size()};
  const std::size_t lead = passage.text.size();
  passage.text.reserve(end - begin + 2 * std::string_view("…").size());
  passage.text.append(text.substr(begin, end - begin)).append(end < text.size() ? "…" : "");
  for (const TextSpan& mark : marks) {
    if (mark.end <= begin || mark.begin >= end) continue;
    passage.marks.push_back(
        {lead + std::max(mark.begin, begin) - begin, lead + std::min(mark.end, end) - begin});
  }
  return passage;
}

}  // namespace tfidf
