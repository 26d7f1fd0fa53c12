#include "options/formula_note.hpp"

#include <fmt/format.h>

namespace tfidf {

std::optional<std::string> formula_note(const WeightOptions& given, const Formula& formula) {
  if (given.idf != Idf::none || given.idf_offset || formula.idf_offset == 0) return std::nullopt;
  return fmt::format(
      "--idf none keeps the {}'s --idf-offset {}, so every idf is {}; add --idf-offset 0 to make "
      "it 1",
      given.preset ? "preset" : "model", formula.idf_offset, formula.idf_offset + 1);
}

}  // namespace tfidf
