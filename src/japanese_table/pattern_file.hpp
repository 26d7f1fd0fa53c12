// The mined patterns as text. A line has five fields with tabs between them: the characters, the
// previous word's part of speech if that matters, and the word's length, part of speech and base
// form. Lines that start with # are comments.
#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "japanese_table/ipadic.hpp"
#include "japanese_table/text_files.hpp"

namespace tfidf::japanese {

struct Pattern {
  std::u16string characters;
  std::string previous;
  Label label;
};

inline void write_pattern(std::ostream& out, const Pattern& pattern) {
  out << to_utf8(pattern.characters) << '\t' << pattern.previous << '\t' << pattern.label.length
      << '\t' << pattern.label.part_of_speech << '\t' << pattern.label.base_form << '\n';
}

inline std::vector<Pattern> read_patterns(const std::string& path) {
  const std::string text = read_xz_file(path);
  std::vector<Pattern> patterns;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = take_until('\n', rest);
    if (line.starts_with('#')) continue;
    Pattern& pattern = patterns.emplace_back();
    pattern.characters = to_utf16(take_until('\t', line));
    pattern.previous = take_until('\t', line);
    pattern.label.length = std::stoul(std::string(take_until('\t', line)));
    pattern.label.part_of_speech = take_until('\t', line);
    pattern.label.base_form = line;
  }
  return patterns;
}

}  // namespace tfidf::japanese
