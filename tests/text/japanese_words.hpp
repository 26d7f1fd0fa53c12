// What must hold for the built-in segmenter on any text. The tests and the fuzzer share it.
#pragma once

#include <string>
#include <string_view>

#include "support/text.hpp"
#include "text/japanese/builtin_segmenter.hpp"
#include "text/japanese/pattern_matcher.hpp"

namespace tfidf::testing {

/// Whether the words of `run`, which is valid UTF-8, are whole characters that follow each other
/// from its start to its end, and whether each has a base form.
inline bool words_cover(char32_t before, std::string_view run, char32_t after) {
  const char* at = run.data();
  japanese::PatternMatcher matcher(BuiltinSegmenter::table(), before, run, after);
  while (!matcher.done()) {
    const auto [written, tag] = matcher.next();
    if (written.data() != at || written.empty() || !is_utf8(written)) return false;
    at += written.size();
    if (at > run.data() + run.size() || tag.dropped_bytes > written.size()) return false;
    std::string base_form(written.substr(0, written.size() - tag.dropped_bytes));
    base_form.append(tag.suffix.data(), tag.suffix_bytes);
    if (base_form.empty() || !is_utf8(base_form)) return false;
  }
  return at == run.data() + run.size();
}

}  // namespace tfidf::testing
